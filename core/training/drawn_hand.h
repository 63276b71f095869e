#pragma once

#include <opencv2/core.hpp>

namespace facetier {

/// Where a drawn hand goes, in the picture's pixels.
struct HandPlacement {
  /// Some part of the hand, from palm to fingertips, lies here.
  cv::Point2f target;
  /// The height of the face that it belongs with.
  float face_size = 128;
  /// RGB.
  cv::Vec3f skin;
};

/// Paints a shaded hand of random shape, direction and blur, with its shadow, over an RGB picture.
/// Gives the share of each pixel that it covers.
cv::Mat1f draw_hand(cv::Mat3b& picture, const HandPlacement& placement, cv::RNG& random);

}  // namespace facetier
