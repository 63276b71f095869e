#include "core/profile/neutral.h"

#include <Eigen/Core>
#include <algorithm>

#include "core/base/statistics.h"

namespace facetier {
namespace {

/// A face holds a state for about this long, so frames nearer together are one piece of evidence.
constexpr float kSecondsPerEvidence = 1.2F;
constexpr Eigen::Index kBins = 301;

float bell(float deviation, float spread) {
  return std::exp(-deviation * deviation / (2 * spread * spread)) / spread;
}

float rest_density(const NeutralPrior& prior, float deviation) {
  return (1 - prior.up.share - prior.down.share) * bell(deviation, prior.at_rest);
}

float density(const NeutralPrior& prior, float deviation) {
  constexpr float kWildShare = 0.0006F;
  float total = rest_density(prior, deviation) + kWildShare / prior.at_rest;
  for (const auto [size, share] : {prior.up, prior.down}) {
    total += share * bell(deviation - size, std::max(0.45F * std::abs(size), prior.at_rest));
  }
  return total;
}

}  // namespace

float NeutralPrior::probability_of_rest(float deviation) const {
  return rest_density(*this, deviation) / density(*this, deviation);
}

float find_neutral(std::span<const float> values, std::span<const float> seconds,
                   const NeutralPrior& prior, std::span<const float> resting_seconds) {
  const float reach = 4 * prior.between_people + std::max(prior.up.size, -prior.down.size);
  const float step = 2 * reach / (kBins - 1);
  const auto position = [&](auto bin) { return static_cast<float>(bin) * step - reach; };

  Eigen::ArrayXf scores = Eigen::ArrayXf::NullaryExpr(kBins, [&](Eigen::Index bin) {
    const float oddness = position(bin) / prior.between_people;
    return -oddness * oddness / 2;
  });
  const auto add_evidence = [&](std::span<const float> weights, float share_at_rest) {
    Eigen::ArrayXf evidence = Eigen::ArrayXf::Zero(kBins);
    for (size_t i = 0; i < std::min(values.size(), weights.size()); ++i) {
      const float at = (values[i] - prior.mean + reach) / step;
      if (std::isnan(at) || at < 0 || at >= kBins - 1) continue;
      const float rest = at - std::floor(at);
      evidence.segment<2>(static_cast<int>(at)) +=
          weights[i] / kSecondsPerEvidence * Eigen::Array2f(1 - rest, rest);
    }
    const Eigen::ArrayXf log_density =
        Eigen::ArrayXf::NullaryExpr(2 * kBins - 1, [&](Eigen::Index i) {
          const float deviation = position(i) - reach;
          return std::log(
              std::lerp(density(prior, deviation), bell(deviation, prior.at_rest), share_at_rest));
        });
    for (Eigen::Index bin = 0; bin < kBins; ++bin) {
      scores[bin] += (evidence * log_density.segment(kBins - 1 - bin, kBins)).sum();
    }
  };
  add_evidence(seconds, 0);
  if (!resting_seconds.empty()) add_evidence(resting_seconds, 0.9F);

  Eigen::Index best = 0;
  scores.segment(1, kBins - 2).maxCoeff(&best);
  const Eigen::Array3f top = scores.segment<3>(best);
  const float curvature = std::min(top[0] - 2 * top[1] + top[2], -1e-9F);
  const float offset = std::clamp((top[0] - top[2]) / (2 * curvature), -1.F, 1.F);
  return prior.mean + position(static_cast<float>(best + 1) + offset);
}

std::vector<float> resting_seconds(const Timeline& timeline) {
  constexpr Milliseconds kLeadIn = 300;
  constexpr Milliseconds kLeadOut = 200;
  constexpr float kWeight = 3.5F;
  std::vector<float> seconds(timeline.size());
  for (size_t frame = 0; frame < seconds.size(); ++frame) {
    const Milliseconds time = timeline.start(frame);
    if (time >= timeline.start(0) + kLeadIn &&
        time <= timeline.start(seconds.size() - 1) - kLeadOut)
      continue;
    seconds[frame] = kWeight * static_cast<float>(timeline.end(frame) - time) / 1000;
  }
  return seconds;
}

}  // namespace facetier
