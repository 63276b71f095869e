#include "core/tracking/face_model.h"

#include "core/tracking/face_search.h"

namespace facetier {
namespace {

/// The detector sees a face of a twentieth of its area, so this is fine enough for 20 pixels.
constexpr float kSmallestTile = 400;
constexpr float kTilesAcross = 3.5F;
/// Any face too small for the whole picture fits inside this overlap.
constexpr float kTileOverlap = 0.17F;

}  // namespace

bool is_settled(const FaceBox& before, const FaceBox& after) {
  constexpr float kShare = 0.1F;
  return before.distance(after) < kShare && std::abs(after.side / before.side - 1) < kShare &&
         std::abs(Eigen::Rotation2Df(after.angle - before.angle).smallestAngle()) < 2 * kShare;
}

bool can_be_followed(const FaceBox& box, const Frame& frame) {
  constexpr float kSmallestFace = 12;
  const cv::Point centre(cvFloor(box.centre.x()), cvFloor(box.centre.y()));
  return box.side >= kSmallestFace && cv::Rect({}, frame.image_size).contains(centre);
}

std::vector<Detection> FaceModel::detect_small(const Frame& frame) const {
  const Eigen::Array2f size(frame.image_size.width, frame.image_size.height);
  if (size.maxCoeff() < 1.5F * kSmallestTile) return {};
  const float side = std::max(size.maxCoeff() / kTilesAcross, kSmallestTile);
  const Eigen::Array2f travel = (size - side).max(0);
  const Eigen::Array2i steps = (travel / (side * (1 - kTileOverlap)) - 0.05F).ceil().cast<int>();
  std::vector<Detection> all;
  for (int row = 0; row <= steps.y(); ++row) {
    for (int column = 0; column <= steps.x(); ++column) {
      const Eigen::Array2f share = Eigen::Array2f(column, row) / steps.max(1).cast<float>();
      const std::vector<Detection> found =
          detect(frame, {.centre = (size - travel) / 2 + share * travel, .side = side});
      std::copy_n(found.begin(), std::min(found.size(), kMostFaces), std::back_inserter(all));
    }
  }
  return all;
}

}  // namespace facetier
