#pragma once

#include <span>

#include "core/face/landmarks.h"

namespace facetier {

/// Degrees, relative to the line from the camera to the head. Yaw is positive toward the signer's
/// left (the picture's right), pitch up, and roll toward the signer's left shoulder (clockwise in
/// the picture). The head is pitched, then yawed, then rolled about the camera's axis, so roll is
/// the slope of the eye line whatever the other two are.
struct HeadAngles {
  float yaw = 0;
  float pitch = 0;
  float roll = 0;

  static HeadAngles of(const Eigen::Matrix3f& rotation);
  [[nodiscard]] Eigen::Matrix3f rotation() const;
};

/// The reference face laid over a tracked one: image = origin + scale * rotation * face.
struct HeadFit {
  Eigen::Matrix3f rotation;
  /// Pixels per eye span.
  float scale = 1;
  Eigen::Vector3f origin;

  /// The landmarks as if the head faced the camera, in eye spans.
  [[nodiscard]] Landmarks upright(const Landmarks& landmarks) const;
};

/// The points that expressions move least. Those of the skull, which only the mesh gives, are last.
std::span<const int> rigid_points();

/// Fits the rigid points that the tracker gives.
HeadFit fit_head(const Landmarks& landmarks);

/// Gives flat landmarks the depth of the reference face, in the pose that explains them best.
Landmarks with_reference_depth(Landmarks flat);

/// The same face seen in a mirror, with each point keeping its meaning.
Landmarks mirrored(const Landmarks& landmarks);

}  // namespace facetier
