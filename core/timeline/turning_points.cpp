#include "core/timeline/turning_points.h"

#include <numbers>

namespace facetier {
namespace {

constexpr Milliseconds kSlowestSwing = 500;

}  // namespace

std::vector<size_t> turning_points(const Series& series, FrameRange range, float least_swing) {
  std::vector<size_t> points;
  size_t low = range.begin;
  size_t high = range.begin;
  int direction = 0;
  for (size_t frame = range.begin; frame < range.end; ++frame) {
    if (series[frame] > series[high]) high = frame;
    if (series[frame] < series[low]) low = frame;
    if (direction <= 0 && series[frame] - series[low] >= least_swing) {
      points.push_back(low);
      direction = 1;
      high = frame;
    } else if (direction >= 0 && series[high] - series[frame] >= least_swing) {
      points.push_back(high);
      direction = -1;
      low = frame;
    }
  }
  if (direction != 0) points.push_back(direction > 0 ? high : low);
  return points;
}

Kinematics kinematics(const Timeline& timeline, const Series& series, FrameRange range,
                      float least_swing) {
  const auto swing_count =
      std::max<Milliseconds>(std::ssize(turning_points(series, range, least_swing)) - 1, 1);
  const Milliseconds swing = std::min(timeline.span(range).duration() / swing_count, kSlowestSwing);
  std::vector<Milliseconds> times(range.size());
  std::ranges::generate(times,
                        [&, frame = range.begin]() mutable { return timeline.start(frame++); });
  const Timeline own(std::move(times));
  const auto part = std::span(series).subspan(range.begin, range.size());
  const Series values = smooth(own, {part.begin(), part.end()}, swing * 2 / 5);

  const auto [low, high] = std::ranges::minmax(values);
  Kinematics result{.range = high - low};
  for (const float speed : velocity(own, values, swing / 4)) {
    result.peak_velocity = std::max(result.peak_velocity, std::abs(speed));
  }
  // A difference between neighbouring frames reads a sine's slope low by a known share.
  const float phase_step = std::min(
      std::numbers::pi_v<float> * static_cast<float>(own.interval()) / static_cast<float>(swing),
      1.F);
  result.peak_velocity *= phase_step / std::sin(phase_step);

  const std::vector<size_t> points = turning_points(values, {0, values.size()}, least_swing);
  Series swings;
  for (size_t i = 1; i < points.size(); ++i) {
    swings.push_back(std::abs(values[points[i]] - values[points[i - 1]]));
  }
  result.turns = std::max(static_cast<int>(points.size()) - 2, 0);
  result.mean_swing = mean(swings);
  return result;
}

}  // namespace facetier
