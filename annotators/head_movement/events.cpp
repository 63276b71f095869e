#include "annotators/head_movement/events.h"

#include "core/timeline/states.h"
#include "core/timeline/swings.h"
#include "core/timeline/turning_points.h"

namespace facetier {
namespace {

/// A swing is a little smaller once the stillness at its ends is cut off.
constexpr float kKeptSwing = 0.8F;
/// For each axis. Shakes are rarer, and quicker to delete than to find.
constexpr std::array kLeastLogOdds{-0.8F, 0.F, 0.F};
constexpr Milliseconds kSwitchCost = 35;
/// A slow first or last swing is cut off this far beyond what the model believes in.
constexpr Milliseconds kMostOverhang = 100;
constexpr std::array kRepeated{"shake", "nodding", "tilting"};

using Chains = std::vector<std::vector<Swing>>;

/// Swings that make a movement, unless another takes their frames.
struct Candidate {
  const char* label;
  const Series* series;
  FrameRange frames;
  float least_swing;
  /// Without this many, it is no such movement.
  size_t least_swings;
  std::optional<Axis> axis;
  float evidence;
};

/// A chain's swings of which a fifth or more lies in a stretch.
std::span<const Swing> swings_in(const Timeline& timeline, std::span<const Swing> chain,
                                 TimeSpan stretch) {
  const auto is_inside = [&](const Swing& swing) {
    const TimeSpan own = timeline.span(swing.frames);
    return 5 * own.overlap(stretch) >= own.duration();
  };
  const auto first = std::ranges::find_if(chain, is_inside);
  return {first, std::find_if_not(first, chain.end(), is_inside)};
}

/// Whether all but two swings are no more than the head settling.
bool is_one_turn(std::span<const Swing> swings) {
  constexpr float kSettling = 0.15F;
  Series sizes;
  for (const Swing& swing : swings) sizes.push_back(std::abs(swing.size));
  std::ranges::sort(sizes, std::greater{});
  return sizes[2] < kSettling * sizes[1];
}

/// The bottoms of nods: low points that the model believes in, and that are no mere ripple on
/// another.
size_t count_dips(const Series& pitch, const Series& evidence, FrameRange frames) {
  constexpr float kLeastShare = 0.12F;
  const auto [low, high] =
      std::ranges::minmax(std::span(pitch).subspan(frames.begin, frames.size()));
  const std::vector<size_t> points = turning_points(pitch, frames, kLeastShare * (high - low));
  size_t dips = 0;
  for (size_t i = 1; i < points.size(); ++i)
    dips += pitch[points[i]] < pitch[points[i - 1]] && evidence[points[i]] > 0 ? 1 : 0;
  return dips;
}

class MovementFinder {
 public:
  MovementFinder(const HeadCurves& head, const Eigen::MatrixXf& log_odds, const Parameters& limits)
      : head_(head), timeline_(head.timeline), limits_(limits) {
    for (const Axis axis : {kShakeAxis, kNodAxis, kTiltAxis}) add_rotations(axis, log_odds);
    add_thrusts();
    // The head bobs along with most signs, but seldom goes from side to side without meaning to.
    std::ranges::stable_sort(candidates_, std::greater{}, [](const Candidate& candidate) {
      return candidate.evidence + (candidate.axis == kShakeAxis ? 1.F : 0.F);
    });
  }

  /// The earlier of two candidates takes the frames that they share.
  [[nodiscard]] std::vector<Movement> movements() const {
    std::vector<bool> taken(timeline_.size());
    std::vector<Movement> found;
    for (const Candidate& candidate : candidates_) {
      for (const FrameRange part :
           timeline_.runs(candidate.frames, [&](size_t frame) { return !taken[frame]; })) {
        if (turning_points(*candidate.series, part, kKeptSwing * candidate.least_swing).size() <=
            candidate.least_swings)
          continue;
        std::fill_n(taken.begin() + static_cast<std::ptrdiff_t>(part.begin), part.size(), true);
        found.push_back({describe(candidate, part), candidate.axis, candidate.evidence});
      }
    }
    std::ranges::sort(found, {}, [](const Movement& one) { return one.event.span.start; });
    return found;
  }

 private:
  [[nodiscard]] SwingLimits swing_limits(float least_size) const {
    return {least_size, limits_.time("max_swing_ms"), limits_.time("max_pause_ms"),
            std::numeric_limits<float>::infinity(), limits_["min_speed"]};
  }

  /// Without its evidence; none if the swings are too few or too small for their axis.
  [[nodiscard]] std::optional<Candidate> candidate(Axis axis, const Series& series,
                                                   std::span<const Swing> swings,
                                                   const Series& evidence) const {
    if (swings.size() < 2) return {};
    const bool single =
        axis == kNodAxis &&
        count_dips(series, evidence, {swings.front().frames.begin, swings.back().frames.end}) < 2;
    if (single) {
      if (-std::ranges::min(swings, {}, &Swing::size).size < limits_["min_nod"]) return {};
      if (swings[0].size > 0) swings = swings.subspan(1);
    }
    // Taking the trend from a single bump leaves a false swing on both sides of it.
    const size_t least = &series != &head_.angles[axis] ? 5 : single ? 2 : 3;
    if (swings.size() < least || (axis != kNodAxis && is_one_turn(swings))) return {};
    return Candidate{single ? "nod" : kRepeated[axis],
                     &series,
                     {swings.front().frames.begin, swings.back().frames.end},
                     limits_["min_swing"],
                     least,
                     axis};
  }

  /// Whether it found any.
  bool add_within(TimeSpan stretch, Axis axis, const Series& series, const Chains& chains,
                  const Series& evidence) {
    const size_t before = candidates_.size();
    const auto ends_before = [&](const std::vector<Swing>& chain) {
      return timeline_.span(chain.back().frames).end <= stretch.start;
    };
    for (auto chain = std::ranges::partition_point(chains, ends_before);
         chain != chains.end() && timeline_.start(chain->front().frames.begin) < stretch.end;
         ++chain) {
      auto found = candidate(axis, series, swings_in(timeline_, *chain, stretch), evidence);
      if (!found) continue;
      const FrameRange near =
          timeline_.frames({stretch.start - kMostOverhang, stretch.end + kMostOverhang});
      found->frames = {std::max(found->frames.begin, near.begin),
                       std::min(found->frames.end, near.end)};
      found->evidence =
          quantile(std::span(evidence).subspan(found->frames.begin, found->frames.size()), 0.75F);
      candidates_.push_back(*found);
    }
    return candidates_.size() > before;
  }

  void add_rotations(Axis axis, const Eigen::MatrixXf& log_odds) {
    const Series evidence(log_odds.row(axis).begin(), log_odds.row(axis).end());
    StateProbabilities chances(2, log_odds.cols());
    chances.row(1) = (log_odds.row(axis).array() - kLeastLogOdds[axis]).logistic();
    chances.row(0) = 1 - chances.row(1).array();
    const std::vector<StateRun> runs = decode_states(timeline_, chances, kSwitchCost);
    if (runs.empty()) return;

    const Series& angle = head_.angles[axis];
    ripples_[axis] = head_.ripple(axis);
    const SwingLimits limits = swing_limits(limits_["min_swing"]);
    const Chains of_angle = find_oscillations(timeline_, angle, limits);
    const Chains of_ripple = find_oscillations(timeline_, ripples_[axis], limits);
    for (const StateRun& run : runs) {
      const TimeSpan stretch = timeline_.span(run.frames);
      // The angle itself gives the true range, but on a quick turn it need not swing back at all.
      if (!add_within(stretch, axis, angle, of_angle, evidence))
        add_within(stretch, axis, ripples_[axis], of_ripple, evidence);
    }
  }

  /// How far the face's size ranges within a span; 0 if it is not seen.
  [[nodiscard]] float size_range(TimeSpan span) const {
    const FrameRange frames = timeline_.frames(span);
    const auto sizes = std::span(size_).subspan(frames.begin, frames.size());
    return std::fmax(quantile(sizes, 1) - quantile(sizes, 0), 0.F);
  }

  void add_thrusts() {
    size_ = blur(timeline_, head_.size, 120);
    SwingLimits held = swing_limits(limits_["min_thrust"]);
    // No model judges these, and a slower one is the body leaning.
    held.longest_swing = std::min<Milliseconds>(held.longest_swing, 700);
    held.longest_pause *= 3;
    held.most_size_ratio = 2.5F;
    held.least_speed = 0;
    for (const auto& swings : find_oscillations(timeline_, size_, held)) {
      for (size_t i = 0; i + 1 < swings.size(); i += 2) {
        const float size = std::abs(swings[i].size - swings[i + 1].size) / 2;
        // A body that keeps swaying makes no thrusts.
        constexpr Milliseconds kAround = 1000;
        const TimeSpan span = timeline_.span({swings[i].frames.begin, swings[i + 1].frames.end});
        if (std::max(size_range({span.start - kAround, span.start}),
                     size_range({span.end, span.end + kAround})) > 0.35F * size)
          continue;
        candidates_.push_back({swings[i].size > 0 ? "thrust" : "pull",
                               &size_,
                               {swings[i].frames.begin, swings[i + 1].frames.end},
                               held.least_size,
                               2,
                               {},
                               2 * std::log(size / held.least_size)});
      }
    }
  }

  [[nodiscard]] Event describe(const Candidate& candidate, FrameRange frames) const {
    const Kinematics motion =
        kinematics(timeline_, *candidate.series, frames, kKeptSwing * candidate.least_swing);
    const TimeSpan span = timeline_.span(frames);
    const double seconds = static_cast<double>(span.duration()) / 1000;
    return {.span = span,
            .value = candidate.label,
            .measures = {{"turns", motion.turns},
                         {"range", motion.range},
                         {"mean_swing", motion.mean_swing},
                         {"turns_per_second", motion.turns / seconds},
                         {"cycles_per_second", (motion.turns + 1) / (2 * seconds)},
                         {"peak_velocity", motion.peak_velocity}}};
  }

  const HeadCurves& head_;
  const Timeline& timeline_;
  const Parameters& limits_;
  AngleSeries ripples_;
  Series size_;
  std::vector<Candidate> candidates_;
};

}  // namespace

std::vector<ParameterInfo> movement_parameters() {
  return {{"min_swing", "degrees", "The least swing of a repeated movement", 1.4, 0.5, 30},
          {"min_speed", "degrees a second",
           "The slowest swing, unless the swings keep a steady beat", 4, 0, 200},
          {"min_nod", "degrees", "The least depth of a single nod", 5, 1, 45},
          {"min_thrust", "%", "The least change of size in a thrust or pull", 5, 1, 50},
          {"max_swing_ms", "ms", "The longest swing", 1000, 100, 3000},
          {"max_pause_ms", "ms", "The longest pause between swings", 300, 0, 3000}};
}

std::vector<MeasureInfo> movement_measures() {
  return {{"turns", "Changes of direction"},
          {"range", "From extreme to extreme: degrees, or % of size for thrust and pull"},
          {"mean_swing", "From one turning point to the next, in the same unit"},
          {"turns_per_second", "Turns over the event's duration"},
          {"cycles_per_second", "Swings there and back over the event's duration"},
          {"peak_velocity", "The same unit per second"}};
}

std::vector<Movement> find_movements(const HeadCurves& head, const Eigen::MatrixXf& log_odds,
                                     const Parameters& limits) {
  return MovementFinder(head, log_odds, limits).movements();
}

}  // namespace facetier
