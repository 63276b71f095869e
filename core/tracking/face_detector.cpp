#include "core/tracking/face_detector.h"

#include <algorithm>

#include "core/base/installation.h"
#include "core/media/crop.h"

namespace facetier {
namespace {

constexpr int kInputSide = 192;
constexpr int kGridSide = 48;
constexpr size_t kValuesPerAnchor = 16;
// Probabilities of 0.3 and 0.6.
constexpr float kLeastLogit = -0.85F;
constexpr float kSureLogit = 0.4F;
constexpr float kSameFace = 0.5F;

}  // namespace

FaceDetector::FaceDetector() : network_(installed_model("face_detector.onnx")) {}

std::vector<Detection> FaceDetector::detect(const Frame& frame, const FaceBox& area) const {
  const Transform image_from_input = image_from_crop(area, 1, kInputSide);
  const auto outputs = network_.run(
      crop_rgb(frame, image_from_input, {kInputSide, kInputSide}, Outside::kBlack), 2.0 / 255, -1);
  const auto logits = outputs.tensors[0];

  std::vector<size_t> anchors;
  for (size_t anchor = 0; anchor < logits.size(); ++anchor) {
    if (logits[anchor] > kLeastLogit) anchors.push_back(anchor);
  }
  std::ranges::stable_sort(anchors, std::greater{}, [&](size_t anchor) { return logits[anchor]; });

  std::vector<Detection> found;
  for (const size_t anchor : anchors) {
    // Offset of the centre, width and height, then key points with the eyes first.
    const auto v = outputs.tensors[1].subspan(anchor * kValuesPerAnchor);
    const auto [row, column] = std::div(static_cast<int>(anchor), kGridSide);
    const Eigen::Vector2f cell = Eigen::Vector2f(column + 0.5, row + 0.5) * kInputSide / kGridSide;
    const FaceBox box{.centre = image_from_input * (cell + Eigen::Vector2f(v[0], v[1])),
                      .side = std::max(v[2], v[3]) * area.side / kInputSide,
                      .angle = area.angle + std::atan2(v[7] - v[5], v[6] - v[4])};
    const auto repeats = [&](const Detection& other) {
      return box.distance(other.box) < kSameFace;
    };
    if (box.side > 1 && std::ranges::none_of(found, repeats)) {
      found.push_back({box, logits[anchor] < kSureLogit});
    }
  }
  return found;
}

}  // namespace facetier
