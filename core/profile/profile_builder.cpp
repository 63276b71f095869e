#include "core/profile/profile_builder.h"

#include <Eigen/Dense>
#include <numeric>

namespace facetier {
namespace {

constexpr size_t kMostSamples = 20'000;
/// A still picture, or a clip of a few frames, is worth this much.
constexpr float kLeastSeconds = 0.5F;

/// A signer's samples of one measure.
struct Evidence {
  Series values;
  const std::vector<PoseTerms>& poses;
  const Series& seconds;
  std::span<const float> resting_seconds;

  [[nodiscard]] Series corrected(const PoseTerms& slopes) const {
    Series result = values;
    for (size_t i = 0; i < result.size(); ++i) result[i] -= slopes.dot(poses[i]);
    return result;
  }

  /// Ridge regression on the frames at rest, drawn toward the population's slopes. Other frames
  /// would teach it that a brow raise is an effect of the head tilt that comes with it.
  [[nodiscard]] PoseTerms fit_slopes(const Series& at_rest, const Population& population) const {
    const PoseTerms usual(population.pose_slopes.data());
    const Series remaining = corrected(usual);
    Eigen::Matrix4d normal =
        (population.slope_seconds * Eigen::Vector4d(1, 1, 4, 1e-7)).asDiagonal();
    Eigen::Vector4d moments = Eigen::Vector4d::Zero();
    for (size_t i = 0; i < values.size(); ++i) {
      const double weight = at_rest[i] * seconds[i];
      if (!is_known(remaining[i]) || !is_known(at_rest[i])) continue;
      const Eigen::Vector4d terms = poses[i].cast<double>().homogeneous();
      normal += weight * terms * terms.transpose();
      moments += weight * remaining[i] * terms;
    }
    return usual + normal.ldlt().solve(moments).head<3>().cast<float>();
  }
};

struct Fit {
  SignerProfile::Norm norm;
  /// The probability that each sample shows the face at rest.
  Series at_rest;
};

void set_range(SignerProfile::Norm& norm, const Series& corrected) {
  if (!is_known(median(corrected))) return;
  norm.lowest = quantile(corrected, 0.02F) - norm.neutral;
  norm.highest = quantile(corrected, 0.98F) - norm.neutral;
}

float neutral_of(const Series& values, const Evidence& evidence, const NeutralPrior& prior,
                 bool marked) {
  const float middle = marked ? median(values) : kUnknown;
  return is_known(middle) ? middle
                          : find_neutral(values, evidence.seconds, prior, evidence.resting_seconds);
}

/// The neutral value and the slopes each depend on the other, so they are found in turn.
Fit fit_measure(const Evidence& evidence, const Population& usual, bool marked) {
  constexpr int kRounds = 3;
  Fit fit{.norm = {.pose_slopes = PoseTerms(usual.pose_slopes.data())}};
  for (int round = 0; round < kRounds; ++round) {
    if (round > 0) fit.norm.pose_slopes = evidence.fit_slopes(fit.at_rest, usual);
    const Series corrected = evidence.corrected(fit.norm.pose_slopes);
    fit.norm.neutral = neutral_of(corrected, evidence, usual.prior, marked);
    fit.at_rest = combine(
        [&](float v) { return usual.prior.probability_of_rest(v - fit.norm.neutral); }, corrected);
  }
  return fit;
}

float weighted_mean(const Series& values, const Series& weights) {
  const Series products = combine(std::multiplies{}, values, weights);
  return mean(products) /
         mean(combine([](float p, float w) { return is_known(p) ? w : p; }, products, weights));
}

/// A short clip may never show the brows down. If where they stay is likelier for raised brows than
/// for anyone's resting ones, and they never go higher, this is how far up they probably are.
float raise_throughout(const Series& heights, float level, float seconds,
                       const NeutralPrior& prior) {
  constexpr float kSecondsOfARaise = 5;
  const float raise = prior.up.size;
  const float odds_of_raise = 0.3F * std::exp(-seconds / kSecondsOfARaise);
  const float oddness =
      raise * (level - prior.mean - raise / 2) / (prior.between_people * prior.between_people);
  const bool goes_higher = quantile(heights, 0.9F) - level > 0.7F * raise;
  return !goes_higher && odds_of_raise * std::exp(oddness) > 1 ? raise : 0;
}

/// The four brow heights rest together, so their mean decides when that is.
void fit_brows(const MeasureSeries& samples, const Evidence& blank, SignerProfile& profile) {
  const Population usual = brow_height_population(profile.tracker);
  const Evidence height{
      combine([](auto... heights) { return (heights + ...) / 4; }, samples[kBrowInnerRight],
              samples[kBrowInnerLeft], samples[kBrowOuterRight], samples[kBrowOuterLeft]),
      blank.poses, blank.seconds, blank.resting_seconds};
  const Fit together = fit_measure(height, usual, profile.marked);

  // If no frame is at rest, all count alike, and all four heights are taken to be as far from it.
  const Series weights = combine([](float rest, float time) { return (rest + 1e-3F) * time; },
                                 together.at_rest, blank.seconds);
  const Series heights = height.corrected(together.norm.pose_slopes);
  const float level = together.norm.neutral;
  const float lift =
      weighted_mean(heights, weights) - level +
      (profile.marked ? 0 : raise_throughout(heights, level, profile.seconds, usual.prior));
  for (const Measure measure : kBrowHeights) {
    const Population brow = population_of(measure, profile.tracker);
    const Evidence own{samples[measure], blank.poses, blank.seconds};
    SignerProfile::Norm& norm = profile.norms[std::string(measure)];
    norm.pose_slopes = own.fit_slopes(together.at_rest, brow);
    const Series corrected = own.corrected(norm.pose_slopes);
    norm.neutral = is_known(lift) ? weighted_mean(corrected, weights) - lift : brow.prior.mean;
    set_range(norm, corrected);
  }
}

}  // namespace

void ProfileBuilder::add(const Observation& seen, std::optional<TimeSpan> neutral_span) {
  tracker_ = seen.tracker;
  if (seen.lips) lips_.add(*seen.lips);
  marked_ = neutral_span.has_value();
  const Timeline& timeline = seen.timeline;
  const FrameRange frames =
      neutral_span ? timeline.frames(*neutral_span) : FrameRange{0, timeline.size()};
  const Series resting = resting_seconds(timeline);
  const Series& yaw = seen.measures[kYaw];
  std::vector<std::pair<Series*, const Series*>> columns;
  columns.reserve(seen.normed.size());
  for (const std::string& name : seen.normed)
    columns.emplace_back(&samples_[name], &seen.measures[name]);
  for (size_t frame = frames.begin; frame < frames.end; ++frame) {
    if (!is_known(yaw[frame]) || frames_seen_++ % stride_ != 0) continue;
    for (const auto& [samples, series] : columns) samples->push_back((*series)[frame]);
    const float shown = static_cast<float>(timeline.end(frame) - timeline.start(frame)) / 1000;
    seconds_.push_back(std::max(shown, kLeastSeconds / static_cast<float>(frames.size())) *
                       static_cast<float>(stride_));
    resting_seconds_.push_back(resting[frame] * static_cast<float>(stride_));
    if (seconds_.size() == kMostSamples) thin();
  }
}

void ProfileBuilder::thin() {
  const auto halve = [](Series& series, float factor) {
    for (size_t i = 0; i < series.size() / 2; ++i) series[i] = factor * series[2 * i];
    series.resize(series.size() / 2);
  };
  for (auto& [name, series] : samples_) halve(series, 1);
  halve(seconds_, 2);
  halve(resting_seconds_, 2);
  stride_ *= 2;
}

SignerProfile ProfileBuilder::build() const {
  SignerProfile profile{
      tracker_, std::accumulate(seconds_.begin(), seconds_.end(), 0.F), marked_, {}};
  std::vector<PoseTerms> poses(seconds_.size());
  std::ranges::transform(samples_[kYaw], samples_[kPitch], poses.begin(), pose_terms);
  // Only the head and brows are taken to rest at a clip's ends. Signers blink and smile there.
  const Evidence resting{{}, poses, seconds_, resting_seconds_};
  for (const Measure angle : {kYaw, kPitch, kRoll}) {
    SignerProfile::Norm& norm = profile.norms[std::string(angle)];
    norm.neutral = neutral_of(samples_[angle], resting, rest_pose_prior(angle), marked_);
    set_range(norm, samples_[angle]);
  }
  fit_brows(samples_, resting, profile);
  for (const auto& [name, values] : samples_) {
    if (profile.norms.contains(name)) continue;
    const Population usual = population_of(name, tracker_, values);
    // What nothing is known of is left to a recording that shows it.
    if (!is_known(median(values)) &&
        std::ranges::count(population(tracker_), name, &Population::measure) == 0)
      continue;
    const Evidence evidence{values, poses, seconds_};
    SignerProfile::Norm& norm = profile.norms[name] = fit_measure(evidence, usual, marked_).norm;
    set_range(norm, evidence.corrected(norm.pose_slopes));
  }
  profile.lips = lips_.fit();
  return profile;
}

SignerProfile completed(SignerProfile profile, const Observation& seen) {
  const auto is_lacking = [&](const std::string& name) { return !profile.norms.contains(name); };
  if (std::ranges::any_of(seen.normed, is_lacking)) profile.norms.merge(profile_of(seen).norms);
  return profile;
}

SignerProfile profile_of(const Observation& seen) {
  ProfileBuilder builder;
  builder.add(seen);
  return builder.build();
}

}  // namespace facetier
