#include "core/profile/head_trust.h"

#include "core/profile/obstacles.h"

namespace facetier {
namespace {

// Each of these halves the trust: tremor in eye spans, the share of the face under a hand, and the
// change of that share in a second.
constexpr float kTremorScale = 0.007F;
constexpr float kCoverScale = 0.026F;
constexpr float kCoverSpeedScale = 0.45F;

Series cover_by_hands(const MeasureSeries& measures) {
  // A turned head looks like a hand by this much for each square degree.
  constexpr float kCoverPerTurn = 0.00015F;
  const float usual = usual_cover(measures[kCoverHead]);
  return combine(
      [&](float cover, float yaw) {
        return is_known(yaw) ? std::fmax(cover - std::max(usual, kCoverPerTurn * yaw * yaw), 0.F)
                             : yaw;
      },
      measures[kCoverHead], measures[kYaw]);
}

}  // namespace

Trust trust_in_head(const Timeline& timeline, const MeasureSeries& measures) {
  const Series& tremor = measures[kTremor];
  // A small or blurred face trembles throughout, and only what stands out from that is a jerk.
  const float tremor_scale = std::fmax(kTremorScale, 1.3F * median(tremor));
  const auto trust = [&](const Series& hand, float hand_scale) {
    return combine(
        [&](float bend, float value) {
          return 1 / (1 + std::pow(bend / tremor_scale, 4.F) + std::pow(value / hand_scale, 6.F));
        },
        tremor, hand);
  };
  const Series cover = cover_by_hands(measures);
  return {trust(cover, kCoverScale), trust(velocity(timeline, cover, 55), kCoverSpeedScale)};
}

}  // namespace facetier
