#pragma once

#include <array>
#include <vector>

#include "core/face/landmarks.h"

namespace facetier {

/// What goes with the face mesh's weights.
struct MeshTopology {
  /// A part that the mesh refines from a patch of its own: the lips, the right eye, the left eye.
  struct Part {
    std::vector<int> points;
    /// Two points that lie level in the patch, from the picture's left to its right.
    std::array<int, 2> axis{};
  };

  static constexpr int kSurfacePoints = 468;
  /// With five for each iris.
  static constexpr int kPoints = 478;

  std::vector<Part> parts;
  /// In centimetres, with y up and z toward the viewer.
  Eigen::Matrix3Xf reference;
};

const MeshTopology& mesh_topology();

/// Picks the named points out of the mesh's 478.
Landmarks named_landmarks(const Eigen::Matrix3Xf& mesh);

}  // namespace facetier
