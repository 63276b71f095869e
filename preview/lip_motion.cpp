#include "preview/lip_motion.h"

#include <numbers>

#include "core/face/lip_mesh.h"

namespace facetier {
namespace {

using Eigen::Matrix2Xf;

// Lengths are in eye spans, in the plane of the mouth.

/// The tracker leaves up to this much between lips that touch.
constexpr float kClosedGap = 0.008F;
constexpr float kCheekMargin = 0.32F;
/// The skin between the lips and the ring is squeezed by no more than this share.
constexpr float kMostSqueeze = 0.7F;
/// A lip gains or loses no more than this share of its thickness.
constexpr float kMostSwelling = 0.35F;
/// The jaw does most of the opening, so the lower lip takes this share of it.
constexpr float kLowerShare = 0.75F;
/// Lips keep their length, so the corners draw in by this share of any further opening.
constexpr float kDrawIn = 0.22F;
constexpr int kMiddle = kLipColumns / 2;

/// Scaling about the mean shape, which is a little open, would push closed lips through each
/// other. So the gap alone is scaled about zero, and each lip follows its inner edge.
void scale_gap(Matrix2Xf& shift, const Matrix2Xf& lips, float gain, float stretch) {
  float widest = 0;
  float amplified = 0;
  for (int column = 1; column + 1 < kLipColumns; ++column) {
    const int upper = kOutlinePoints + upper_point(column);
    const int lower = kOutlinePoints + lower_point(column);
    const float gap = std::max(lips(1, lower) - lips(1, upper) - kClosedGap, 0.F);
    const float opening = (gain * stretch - 1) * gap;
    const Eigen::Vector2f together = (shift.col(upper) + shift.col(lower)) / 2;
    for (const auto& [inner, share] : {std::pair(upper, -0.5F), {lower, 0.5F}}) {
      const int outer = inner - kOutlinePoints;
      const float most = kMostSwelling * std::abs(lips(1, outer) - lips(1, inner));
      const float swelling = std::clamp(shift(1, outer) - shift(1, inner), -most, most);
      shift.col(inner) = together + Eigen::Vector2f(0, share * opening);
      shift(1, outer) = shift(1, inner) + swelling;
    }
    if (column != kMiddle) continue;
    widest = opening;
    // A stretch comes with a width of its own, so only the gain draws the corners in.
    amplified = (gain - 1) * gap;
  }
  shift.row(1).array() += (kLowerShare - 0.5F) * widest;
  const float width = std::max(lips(0, kLipColumns - 1) - lips(0, 0), kCheekMargin);
  shift.row(0).array() -= kDrawIn * amplified / width * (lips.row(0).array() - lips.row(0).mean());
}

/// From each point of the outer outline to the ring, which runs under the nose and along the chin.
Matrix2Xf ring_margins(const Landmarks& upright) {
  using namespace region;
  const auto below = [&](int lower, int upper) { return upright(1, lower) - upright(1, upper); };
  // A tracker that lacks the nose or the chin gives the least margins.
  const float up = std::fmax(below(kOuterLips[upper_point(kMiddle)], kNoseBase[2]), 0.13F);
  const float down = std::fmax(below(kJaw[8], kOuterLips[lower_point(kMiddle)]), 0.28F);
  Matrix2Xf margins(2, kOutlinePoints);
  for (int point = 0; point < kOutlinePoints; ++point) {
    const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(point) / kOutlinePoints;
    margins(0, point) = -kCheekMargin * std::cos(angle);
    margins(1, point) = (point < kLipColumns ? down : up) * std::sin(angle);
  }
  return margins;
}

}  // namespace

LipMotion::LipMotion(const Landmarks& landmarks, const HeadFit& head, const Matrix2Xf& gesture,
                     float gain, LipStretch stretch)
    : from(2, 3 * kOutlinePoints) {
  const Eigen::Matrix2f image_from_mouth = head.scale * head.rotation.topLeftCorner<2, 2>();
  const Matrix2Xf lips = points_of(landmarks, kLips).topRows<2>();
  const Matrix2Xf margins = ring_margins(head.upright(landmarks));

  Matrix2Xf shift = (gain - 1) * gesture;
  const Matrix2Xf level = image_from_mouth.inverse().lazyProduct(lips);
  scale_gap(shift, level, gain, stretch.opening);
  shift.row(0).array() +=
      (stretch.width - 1) * (level.row(0).array() - level.row(0).mean() + shift.row(0).array());
  float squeeze = kMostSqueeze;
  for (int point = 0; point < kOutlinePoints; ++point) {
    squeeze = std::max(squeeze,
                       shift.col(point).dot(margins.col(point)) / margins.col(point).squaredNorm());
  }
  shift *= kMostSqueeze / squeeze;

  from.leftCols<kOutlinePoints>() =
      lips.leftCols<kOutlinePoints>() + image_from_mouth.lazyProduct(margins);
  from.rightCols<kLips.count>() = lips;
  to = from;
  to.rightCols<kLips.count>() += image_from_mouth.lazyProduct(shift);
}

}  // namespace facetier
