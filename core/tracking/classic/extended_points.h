#pragma once

#include "core/face/landmarks.h"
#include "core/media/frame.h"

namespace facetier {

/// Adds the brows, lids and lips to coarse landmarks, from an RGB crop of the face.
Landmarks with_extended_points(const cv::Mat3b& crop, const Transform& crop_from_image,
                               const Landmarks& coarse);

}  // namespace facetier
