#pragma once

#include <Eigen/Core>
#include <cstdint>

namespace facetier {

/// Consecutive landmarks that outline one part of the face.
struct Region {
  int first = 0;
  int count = 0;

  /// The number of the region's point `i`.
  constexpr int operator[](int i) const { return first + i; }
  [[nodiscard]] constexpr int end() const { return first + count; }
};

/// The signer's own right and left. The right lies on the picture's left.
enum Side : std::uint8_t { kRight, kLeft };

/// Every tracker gives the same named points. One that has fewer fills in its outlines by
/// interpolation, and leaves a part that it does not see as NaN.
namespace region {

/// The upper edge from outer to inner end (5 points), then the lower edge likewise.
constexpr Region brow(Side side) { return {10 * side, 10}; }
/// From the outer corner (0) along the lower lid to the inner corner (8), back along the upper.
constexpr Region eye(Side side) { return {20 + 16 * side, 16}; }
/// The centre, then four points of the rim.
constexpr Region iris(Side side) { return {52 + 5 * side, 5}; }
/// From the right corner (0) along the lower lip to the left corner (10), back along the upper.
inline constexpr Region kOuterLips{62, 20};
inline constexpr Region kInnerLips{82, 20};
/// From between the eyes down to the tip.
inline constexpr Region kNoseBridge{102, 4};
/// Under the nostrils, from right to left.
inline constexpr Region kNoseBase{106, 5};
/// From the right ear round the chin (8) to the left ear.
inline constexpr Region kJaw{111, 17};
/// Points of the forehead, temples and cheekbones, which expressions hardly move. The first and
/// last lie on the midline, and the others are pairs of right and left.
inline constexpr Region kSkull{128, 16};

}  // namespace region

inline constexpr int kLandmarkCount = region::kSkull.end();

/// One column a point. In a picture: x right, y down and z away from the camera, in pixels.
using Landmarks = Eigen::Matrix<float, 3, kLandmarkCount>;

inline auto points_of(const Landmarks& landmarks, Region region) {
  return landmarks.middleCols(region.first, region.count);
}

/// An average neutral face that looks at the camera, on the same axes. The outer corners of its
/// eyes lie at (-0.5, 0, 0) and (0.5, 0, 0), so the unit is the "eye span".
const Landmarks& reference_face();

}  // namespace facetier
