#include "core/timeline/swings.h"

#include <numeric>

#include "core/timeline/turning_points.h"

namespace facetier {
namespace {

/// A slow swing lingers at its turning point for up to this long.
constexpr Milliseconds kStandstill = 200;

Swing swing_between(const Series& series, size_t from, size_t to) {
  const float size = series[to] - series[from];
  const auto progress = [&](size_t frame) { return (series[frame] - series[from]) / size; };
  // Outward from the middle, until the movement is all but over or has paused.
  constexpr float kStill = 0.07F;
  constexpr float kNearlyOver = 0.2F;
  constexpr float kCreep = 0.004F;
  const auto goes_on = [](float left, float left_next) {
    return left > kNearlyOver || (left > kStill && left - left_next > kCreep);
  };
  size_t last = from;
  while (progress(last) < 0.5F) ++last;
  size_t first = last - 1;
  while (first > from && goes_on(progress(first), progress(first - 1))) --first;
  while (last < to && goes_on(1 - progress(last), 1 - progress(last + 1))) ++last;
  return {{first, last + 1}, size};
}

/// Whether the whole swings between the first and last all take about the same time.
bool keeps_a_beat(const Timeline& timeline, const std::vector<Swing>& chain) {
  constexpr float kMostUnevenness = 1.5F;
  if (chain.size() < 4) return false;
  const auto middle = [&](const Swing& swing) {
    return timeline.start(swing.frames.begin) + timeline.start(swing.frames.end - 1);
  };
  Series beats;
  for (size_t i = 1; i + 1 < chain.size(); ++i)
    beats.push_back(static_cast<float>(middle(chain[i + 1]) - middle(chain[i - 1])));
  Series sizes;
  for (const Swing& swing : std::span(chain).subspan(1, chain.size() - 2))
    sizes.push_back(std::abs(swing.size));
  const auto is_even = [](const Series& values) {
    return !values.empty() && std::ranges::max(values) < kMostUnevenness * std::ranges::min(values);
  };
  return is_even(beats) && is_even(sizes);
}

std::vector<std::vector<Swing>> without_sway(const Timeline& timeline,
                                             const std::vector<std::vector<Swing>>& chains,
                                             float least_speed) {
  std::vector<std::vector<Swing>> kept;
  for (const std::vector<Swing>& chain : chains) {
    const bool steady = keeps_a_beat(timeline, chain);
    kept.emplace_back();
    for (const Swing& swing : chain) {
      const auto duration = static_cast<float>(timeline.start(swing.frames.end - 1) -
                                               timeline.start(swing.frames.begin));
      if (steady || 1000 * std::abs(swing.size) >= least_speed * duration)
        kept.back().push_back(swing);
      else kept.emplace_back();
    }
  }
  std::erase_if(kept, [](const std::vector<Swing>& chain) { return chain.size() < 2; });
  return kept;
}

/// The known stretches, cut wherever the signal stands still for long. Otherwise the end of one
/// movement and the start of the next in the same direction would pass for one slow swing.
std::vector<FrameRange> between_standstills(const Timeline& timeline, const Series& series,
                                            const SwingLimits& limits) {
  std::vector<FrameRange> parts;
  for (const FrameRange run : known_runs(timeline, series)) {
    parts.push_back(run);
    for (size_t frame = run.begin, still_since = frame; frame < run.end; ++frame) {
      if (std::abs(series[frame] - series[still_since]) > limits.least_size / 3)
        still_since = frame;
      if (timeline.start(frame) - timeline.start(still_since) <= limits.longest_pause + kStandstill)
        continue;
      const size_t middle = std::midpoint(still_since, frame);
      parts.back().end = middle + 1;
      parts.push_back({middle, run.end});
      still_since = frame;
    }
  }
  return parts;
}

}  // namespace

std::vector<std::vector<Swing>> find_oscillations(const Timeline& timeline, const Series& series,
                                                  const SwingLimits& limits) {
  const auto starts = [&](const Swing& swing) { return timeline.start(swing.frames.begin); };
  const auto ends = [&](const Swing& swing) { return timeline.start(swing.frames.end - 1); };
  const auto follows = [&](const Swing& before, const Swing& after) {
    const float ratio = std::abs(after.size / before.size);
    return starts(after) - ends(before) <= limits.longest_pause &&
           std::max(ratio, 1 / ratio) <= limits.most_size_ratio;
  };

  std::vector<std::vector<Swing>> chains;
  for (const FrameRange run : between_standstills(timeline, series, limits)) {
    const std::vector<size_t> points = turning_points(series, run, limits.least_size);
    bool open = false;
    for (size_t i = 1; i < points.size(); ++i) {
      const Swing swing = swing_between(series, points[i - 1], points[i]);
      const bool brisk = ends(swing) - starts(swing) <= limits.longest_swing;
      if (brisk && !(open && follows(chains.back().back(), swing))) chains.emplace_back();
      if (brisk) chains.back().push_back(swing);
      open = brisk;
    }
  }
  return without_sway(timeline, chains, limits.least_speed);
}

}  // namespace facetier
