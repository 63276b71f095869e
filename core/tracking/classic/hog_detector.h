#pragma once

#include "core/tracking/face_model.h"

namespace facetier {

// dlib's face detector: five linear filters on histograms of oriented gradients. Each thread loads
// it on first use.

/// The faces in a part of the picture, which is scaled to about `pixels` first. The smallest that
/// are found are then 80 pixels wide. The surest come first.
std::vector<Detection> detect_by_hog(const Frame& frame, const FaceBox& area, float pixels);

/// From 0 to 1: how much the box's content looks like a face.
float hog_confidence(const Frame& frame, const FaceBox& box);

}  // namespace facetier
