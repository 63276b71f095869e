#pragma once

#include "core/profile/lip_model.h"

namespace facetier {

/// Multiples of the gap between the lips, and of the distance between the corners.
struct LipStretch {
  float opening = 1;
  float width = 1;
};

/// Three outlines in image pixels, before and after the lips' shape is amplified: a ring on the
/// skin that stays where it is, the outer lips and the inner lips.
struct LipMotion {
  Eigen::Matrix2Xf from;
  Eigen::Matrix2Xf to;

  /// `gesture` is what the frame's shape parameters add to the mean shape. Lips that are closed
  /// stay closed, and no lip crosses the other or the ring. `stretch` comes on top of the gain.
  LipMotion(const Landmarks& landmarks, const HeadFit& head, const Eigen::Matrix2Xf& gesture,
            float gain, LipStretch stretch = {});
};

}  // namespace facetier
