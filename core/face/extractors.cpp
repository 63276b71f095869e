#include "core/face/extractors.h"

#include <opencv2/core.hpp>

#include "core/base/statistics.h"
#include "core/face/portrait.h"
#include "core/face/streams.h"
#include "core/media/crop.h"

namespace facetier {
namespace {

/// A byte holds this times the root of the change, which keeps the smallest changes apart.
constexpr float kChangeSteps = 24;
constexpr float kShadeSteps = 100;
constexpr size_t kShadeStride = 5;

void extract_change(const Frame& frame, const Frame* before, const Face& face,
                    std::span<std::uint8_t> bytes) {
  const cv::Mat1b& luma = frame.planes[0];
  const Eigen::Vector2f centre = frame.luma_from_image * face.box.centre;
  // The middle of the face alone, as a clock or a caption may run on beside a frozen picture.
  const int reach = std::max(cvRound(0.35F * face.box.side), 1);
  const cv::Rect area =
      cv::Rect(cvRound(centre.x()) - reach, cvRound(centre.y()) - reach, 2 * reach, 2 * reach) &
      cv::Rect({}, luma.size());
  bytes[0] = UINT8_MAX;
  if (before == nullptr || before->planes[0].size() != luma.size() || area.empty()) return;
  const double change = cv::norm(luma(area), before->planes[0](area), cv::NORM_L1) / area.area();
  bytes[0] = cv::saturate_cast<std::uint8_t>(kChangeSteps * std::sqrt(change));
}

/// A lens is dark, or not of the skin's colour, where a bare face has skin below the eye.
void extract_eye_shade(const Frame& frame, const Frame* /*before*/, const Face& face,
                       std::span<std::uint8_t> bytes) {
  // From the eyes to the cheeks of a portrait, at a third of its size.
  const Transform placement =
      image_from_portrait(face.landmarks) * Eigen::Translation2f(33, 42) * Eigen::Scaling(3.F);
  const cv::Mat3b band = crop_rgb(frame, placement, {28, 16});
  const auto tone = [&](cv::Rect area) {
    Eigen::Array3f logs;
    std::vector<float> values(area.area());
    for (int colour = 0; colour < 3; ++colour) {
      for (int i = 0; i < area.area(); ++i)
        values[i] = band(area.y + i / area.width, area.x + i % area.width)[colour];
      logs[colour] = std::log(median(values) + 12);
    }
    return logs;
  };
  float least = std::numeric_limits<float>::infinity();
  for (const int left : {1, 18}) {
    const Eigen::Array3f cheek = tone({left + 1, 10, 7, 5});
    const Eigen::Array3f below = cheek - tone({left + 1, 4, 7, 3});
    const Eigen::Array3f eye = cheek - tone({left, 0, 9, 5});
    const float tint = (std::abs(below[0] - below[2]) + std::abs(eye[0] - eye[2])) / 2;
    // A deep-set eye is tinted too, so tint counts only as far as there is darkness.
    least = std::min(least, below.mean() + 0.3F * eye.mean() + 1.5F * std::min(tint, below.mean()));
  }
  bytes[0] = cv::saturate_cast<std::uint8_t>(kShadeSteps * least);
}

}  // namespace

std::vector<Extractor> standard_extractors() {
  return {{stream::kChange, extract_change}, {stream::kEyeShade, extract_eye_shade, kShadeStride}};
}

Extraction::Extraction(StreamLayout given, std::span<const Extractor> wanted)
    : layout_(std::move(given)) {
  for (const Extractor& extractor : wanted) {
    if (layout_.has(extractor.stream)) continue;
    layout_.streams.push_back(extractor.stream);
    lacking_.push_back(extractor);
  }
}

void Extraction::add(const Frame& frame, std::span<Face> faces) {
  for (Face& face : faces) {
    const auto same = std::ranges::find_if(
        faces_before_, [&](const Face& old) { return old.box.distance(face.box) < 0.3F; });
    for (const auto& [stream, extract, stride] : lacking_) {
      face.streams.resize(face.streams.size() + stream.bytes);
      const std::span bytes = std::span(face.streams).last(stream.bytes);
      if (stride > 1 && frames_ % stride != 0 && same != faces_before_.end())
        std::ranges::copy(layout_.read(*same, stream), bytes.begin());
      else extract(frame, before_ ? &*before_ : nullptr, face, bytes);
    }
  }
  before_ = frame;
  faces_before_.assign(faces.begin(), faces.end());
  ++frames_;
}

float picture_change(const StreamLayout& layout, const Face& face) {
  const auto bytes = layout.read(face, stream::kChange);
  if (bytes.empty() || bytes[0] == UINT8_MAX) return kUnknown;
  const float root = static_cast<float>(bytes[0]) / kChangeSteps;
  return root * root;
}

float eye_shade(const StreamLayout& layout, const Face& face) {
  const auto bytes = layout.read(face, stream::kEyeShade);
  return bytes.empty() ? kUnknown : static_cast<float>(bytes[0]) / kShadeSteps;
}

}  // namespace facetier
