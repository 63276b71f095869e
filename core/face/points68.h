#pragma once

#include "core/face/face.h"

namespace facetier {

/// The layout of OpenFace and dlib, on the axes of Landmarks.
using Points68 = Eigen::Matrix<float, 3, 68>;

/// The named points. Outlines are filled in by interpolation, and there are no irises or skull.
Landmarks from_68_points(const Points68& points);

/// A box like the mesh's, from the pose and size of the head.
FaceBox box_of(const Landmarks& landmarks);

}  // namespace facetier
