#include "analysis/span_measures.h"

#include <optional>

#include "core/timeline/turning_points.h"

namespace facetier {
namespace {

void add_levels(SpanMeasures& measures, const Timeline& timeline, const Series& series,
                FrameRange frames) {
  std::optional<size_t> first;
  size_t last = 0;
  size_t low = 0;
  size_t high = 0;
  for (size_t frame = frames.begin; frame < frames.end; ++frame) {
    if (!is_known(series[frame])) continue;
    if (!first) first = low = high = frame;
    if (series[frame] < series[low]) low = frame;
    if (series[frame] > series[high]) high = frame;
    last = frame;
  }
  if (!first) return;
  measures.mean = mean(std::span(series).subspan(frames.begin, frames.size()));
  measures.lowest = series[low];
  measures.highest = series[high];
  const bool dips = series[low] + series[high] < series[*first] + series[last];
  measures.peak_time = static_cast<double>(timeline.start(dips ? low : high));
}

void add_movement(SpanMeasures& measures, const Timeline& timeline, const Series& series,
                  FrameRange frames, float least_swing) {
  for (const FrameRange run :
       timeline.runs(frames, [&](size_t frame) { return is_known(series[frame]); })) {
    if (run.size() < 2) continue;
    const Kinematics motion = kinematics(timeline, series, run, least_swing);
    measures.peak_velocity = std::fmax(measures.peak_velocity, motion.peak_velocity);
    measures.turns = std::fmax(measures.turns, 0.F) + static_cast<float>(motion.turns);
  }
}

}  // namespace

SpanMeasures measure_span(const Timeline& timeline, const Series& series, TimeSpan span,
                          float least_swing) {
  span.end = std::max(span.end, span.start + 1);
  const FrameRange starting = timeline.frames(span);
  FrameRange shown = starting;
  if (shown.begin > 0 && timeline.end(shown.begin - 1) > span.start) --shown.begin;

  SpanMeasures measures;
  Milliseconds visible = 0;
  for (size_t frame = shown.begin; frame < shown.end; ++frame) {
    if (is_known(series[frame])) visible += span.overlap(timeline.span({frame, frame + 1}));
  }
  measures.share_visible = static_cast<float>(visible) / static_cast<float>(span.duration());
  add_levels(measures, timeline, series, starting.size() > 0 ? starting : shown);
  if (measures.peak_time < static_cast<double>(span.start))
    measures.peak_time = static_cast<double>(span.start);
  add_movement(measures, timeline, series, starting, least_swing);
  return measures;
}

}  // namespace facetier
