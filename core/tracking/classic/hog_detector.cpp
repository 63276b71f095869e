#include "core/tracking/classic/hog_detector.h"

#include <dlib/image_processing/frontal_face_detector.h>

#include "core/base/statistics.h"
#include "core/media/crop.h"
#include "core/tracking/classic/dlib_image.h"

namespace facetier {
namespace {

// On dlib's scale, where 0 is its own threshold.
constexpr double kDoubtfulScore = -0.3;
constexpr double kSureScore = 0.3;
constexpr double kEvenScore = -0.6;

constexpr float kBoxPerRectangle = 1.15F;
/// Enlarging a picture further shows no more faces.
constexpr float kMostZoom = 2.5F;

std::vector<dlib::rect_detection> scan(const Frame& frame, const Transform& image_from_crop,
                                       cv::Size size, double least_score) {
  static const dlib::frontal_face_detector loaded = dlib::get_frontal_face_detector();
  // A detector keeps its features between calls.
  thread_local dlib::frontal_face_detector detector = loaded;

  std::vector<dlib::rect_detection> found;
  detector(dlib_image(crop_luma(frame, image_from_crop, even_size(size))), found, least_score);
  return found;
}

}  // namespace

std::vector<Detection> detect_by_hog(const Frame& frame, const FaceBox& area, float pixels) {
  const Eigen::Vector2f size(frame.image_size.width, frame.image_size.height);
  // A face at the picture's edge needs some room around it.
  const Eigen::Vector2f room = Eigen::Vector2f::Constant(0.04F * size.minCoeff());
  const Eigen::Vector2f reach = Eigen::Vector2f::Constant(area.side / 2);
  const Eigen::AlignedBox2f part = Eigen::AlignedBox2f(area.centre - reach, area.centre + reach)
                                       .intersection({-room, size + room});
  if (part.isEmpty()) return {};
  const float zoom = std::min(std::sqrt(pixels / part.volume()), kMostZoom);
  const Eigen::Vector2i scaled = (zoom * part.sizes()).cast<int>();
  if (scaled.minCoeff() < 64) return {};

  const Transform placement = Eigen::Translation2f(part.min()) * Eigen::Scaling(1 / zoom);
  std::vector<Detection> faces;
  for (const auto& found : scan(frame, placement, {scaled.x(), scaled.y()}, kDoubtfulScore)) {
    const dlib::dpoint centre = dlib::dcenter(found.rect);
    // The last two filters are for heads that lean to a side.
    constexpr std::array kLeans{0.F, 0.F, 0.F, -0.3F, 0.3F};
    faces.push_back({{.centre = placement * Eigen::Vector2f(centre.x(), centre.y()),
                      .side = kBoxPerRectangle * static_cast<float>(found.rect.width()) / zoom,
                      .angle = kLeans.at(found.weight_index)},
                     found.detection_confidence < kSureScore});
  }
  return faces;
}

float hog_confidence(const Frame& frame, const FaceBox& box) {
  // Just large enough for the filters to find their place.
  constexpr int kSide = 104;
  constexpr float kMargin = 1.15F;
  const auto found =
      scan(frame, image_from_crop(box, kMargin, kSide), {kSide, kSide}, kEvenScore - 1);
  if (found.empty()) return 0;
  return sigmoid(4 * static_cast<float>(found[0].detection_confidence - kEvenScore));
}

}  // namespace facetier
