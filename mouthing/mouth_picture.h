#pragma once

#include "core/face/face.h"
#include "core/media/frame.h"

namespace facetier {

/// A stabilised mouth is one eye span wide, with the lips' centre in its middle.
inline constexpr int kMouthColumns = 48;
inline constexpr int kMouthRows = 40;

/// Takes out the head's place, size and rotation, but not the lips' own movement.
Transform image_from_mouth(const Landmarks& landmarks);

/// The brightness of the stabilised mouth.
cv::Mat1b mouth_picture(const Frame& frame, const Landmarks& landmarks);

/// The lowest frequencies of such a picture's cosine transform, as shares of its mean brightness.
inline constexpr int kCosinesDown = 12;
inline constexpr int kCosinesAcross = 9;
Eigen::VectorXf mouth_cosines(const cv::Mat1b& picture);

}  // namespace facetier
