#include "core/timeline/turning_points.h"

namespace facetier {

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

Kinematics kinematics(const Series& series, const Series& velocity, FrameRange range,
                      float least_swing) {
  const auto [low, high] =
      std::ranges::minmax(std::span(series).subspan(range.begin, range.size()));
  Kinematics result{.range = high - low};
  for (size_t frame = range.begin; frame < range.end; ++frame) {
    result.peak_velocity = std::max(result.peak_velocity, std::abs(velocity[frame]));
  }
  const std::vector<size_t> points = turning_points(series, range, least_swing);
  Series swings;
  for (size_t i = 1; i < points.size(); ++i) {
    swings.push_back(std::abs(series[points[i]] - series[points[i - 1]]));
  }
  result.turns = std::max(static_cast<int>(points.size()) - 2, 0);
  result.mean_swing = mean(swings);
  return result;
}

}  // namespace facetier
