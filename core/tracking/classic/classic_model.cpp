#include "core/tracking/classic/classic_model.h"

#include <numbers>

#include "core/base/error.h"
#include "core/base/installation.h"
#include "core/face/head_fit.h"
#include "core/face/landmark_kinds.h"
#include "core/face/points68.h"
#include "core/face/streams.h"
#include "core/media/crop.h"
#include "core/tracking/classic/coarse_points.h"
#include "core/tracking/classic/extended_points.h"
#include "core/tracking/classic/hog_detector.h"
#include "core/tracking/classic/shape_predictor.h"

namespace facetier {
namespace {

/// Changes whenever the same video and predictor would give another track.
constexpr int kVersion = 1;
constexpr int kMostPasses = 4;
/// The predictor starts from this many places. Their mean is steadier than any one of them.
constexpr int kStarts = 7;
constexpr float kLeastConfidence = 0.5F;
// The sizes that pictures are searched at.
constexpr float kUsualPixels = 240'000;
constexpr float kPixelsForSmallFaces = 1'400'000;

/// Squares that lay a predictor's mean shape over the middle of the crop. Predictors differ in
/// the square that they were trained to start from, and their mean shape shows it.
std::vector<cv::Rect> starting_squares(const FaceBox& mean_box) {
  constexpr float kBoxSide = kClassicCropSide / kClassicCropMargin;
  constexpr float kScatter = 0.03F * kBoxSide;
  std::vector<cv::Rect> squares;
  for (int i = 0; i < kStarts; ++i) {
    const float turn = 2 * std::numbers::pi_v<float> * static_cast<float>(i) / kStarts;
    const float side = (kBoxSide + kScatter * std::cos(3 * turn)) / mean_box.side;
    const Eigen::Array2f corner = kClassicCropSide / 2.F - side * mean_box.centre.array() +
                                  kScatter * Eigen::Array2f(std::cos(turn), std::sin(turn));
    squares.emplace_back(cvRound(corner.x()), cvRound(corner.y()), cvRound(side), cvRound(side));
  }
  return squares;
}

class ClassicModel final : public FaceModel {
 public:
  ClassicModel(const std::filesystem::path& file, std::string_view kind)
      : kind_(kind), predictor_(file) {
    const Eigen::Index wanted = kind == kClassicKind ? std::ssize(kCoarsePoints) : 68;
    if (const Eigen::Index count = predictor_.mean_shape().cols(); count != wanted)
      throw FileError(file, "is a predictor of {} points, not of {}", count, wanted);
    const FaceBox mean_box = box_of(with_reference_depth(named(predictor_.mean_shape())));
    if (!(mean_box.side > 0.3F && mean_box.side < 3 && std::abs(mean_box.angle) < 0.5F))
      throw FileError(file, "its points do not outline a face in the usual order");
    squares_ = starting_squares(mean_box);
  }

  [[nodiscard]] std::string id() const override {
    return fmt::format("{}/{}-{:.16}", kind_, kVersion, predictor_.file_fingerprint());
  }
  [[nodiscard]] StreamLayout streams() const override { return pixel_streams(); }

  [[nodiscard]] std::vector<Detection> detect(const Frame& frame,
                                              const FaceBox& area) const override {
    return detect_by_hog(frame, area, kUsualPixels);
  }

  /// Tiles would cut through faces that are still too small for the whole picture.
  [[nodiscard]] std::vector<Detection> detect_small(const Frame& frame) const override {
    const Eigen::Vector2f size(frame.image_size.width, frame.image_size.height);
    // Faces under 50 pixels are hardly of use.
    const float pixels = std::min(2.5F * size.prod(), kPixelsForSmallFaces);
    if (pixels < 1.5F * kUsualPixels) return {};
    return detect_by_hog(frame, {.centre = size / 2, .side = size.maxCoeff()}, pixels);
  }

  [[nodiscard]] std::optional<Face> fit(const Frame& frame, const FaceBox& start) const override {
    FaceBox box = start;
    for (int pass = 1; pass <= kMostPasses; ++pass) {
      const Transform placement = image_from_crop(box, kClassicCropMargin, kClassicCropSide);
      const cv::Mat3b crop = crop_rgb(frame, placement, {kClassicCropSide, kClassicCropSide});
      Eigen::Matrix2Xf points = Eigen::Matrix2Xf::Zero(2, predictor_.mean_shape().cols());
      for (const Eigen::Matrix2Xf& shape : predictor_.predict(predictor_picture(crop), squares_))
        points += shape / kStarts;

      Face face;
      face.landmarks = with_reference_depth(named(placement * points));
      face.box = box_of(face.landmarks);
      if (!can_be_followed(face.box, frame)) return std::nullopt;
      if (!is_settled(std::exchange(box, face.box), face.box)) continue;

      // A predictor finds a face in anything, so the detector has to agree.
      face.confidence = hog_confidence(frame, face.box);
      if (face.confidence < kLeastConfidence) return std::nullopt;
      const Transform crop_from_image = placement.inverse();
      if (kind_ == kClassicKind)
        face.landmarks = with_extended_points(crop, crop_from_image, face.landmarks);
      face.streams = read_pixel_streams(crop, crop_from_image, face);
      return face;
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] Landmarks named(const Eigen::Matrix2Xf& points) const {
    if (kind_ == kClassicKind) return from_coarse_points(points);
    Points68 flat = Points68::Zero();
    flat.topRows<2>() = points;
    return from_68_points(flat);
  }

  std::string_view kind_;
  ShapePredictor predictor_;
  std::vector<cv::Rect> squares_;
};

}  // namespace

std::shared_ptr<const FaceModel> make_classic_model() {
  return std::make_shared<const ClassicModel>(installed_model("classic_predictor.dat"),
                                              kClassicKind);
}

std::shared_ptr<const FaceModel> make_68_point_model(const std::filesystem::path& predictor) {
  return std::make_shared<const ClassicModel>(predictor, kDlib68Kind);
}

}  // namespace facetier
