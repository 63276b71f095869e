#pragma once

#include <Eigen/Geometry>
#include <cstdint>
#include <vector>

#include "core/face/landmarks.h"

namespace facetier {

/// A square around a face, turned so that the eyes are level. In image pixels.
struct FaceBox {
  Eigen::Vector2f centre = Eigen::Vector2f::Zero();
  float side = 0;
  /// Radians, clockwise in the picture.
  float angle = 0;

  /// The distance between the centres, in sides of the larger box.
  [[nodiscard]] float distance(const FaceBox& other) const {
    return (centre - other.centre).norm() / std::max(side, other.side);
  }
};

/// Maps a square crop of `pixels` a side onto a box that is enlarged by `margin`.
inline Eigen::AffineCompact2f image_from_crop(const FaceBox& box, float margin, int pixels) {
  const auto side = static_cast<float>(pixels);
  return Eigen::Translation2f(box.centre) * Eigen::Rotation2Df(box.angle) *
         Eigen::Scaling(box.side * margin / side) * Eigen::Translation2f(-side / 2, -side / 2);
}

/// One face in one frame.
struct Face {
  /// Counts decoded frames from 0.
  std::uint32_t frame = 0;
  /// The unbroken stretch of tracking that the face belongs to.
  std::uint32_t tracklet = 0;
  /// From 0 to 1: how sure the tracker is that this is a face. It says nothing of hands before it.
  float confidence = 0;
  FaceBox box;
  Landmarks landmarks;
  /// The track's pixel streams, end to end.
  std::vector<std::uint8_t> streams;
};

}  // namespace facetier
