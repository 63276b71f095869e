#pragma once

#include "core/timeline/series.h"

namespace facetier {

/// What one signal does within one span. All but the last are unknown if no value is known there.
struct SpanMeasures {
  float mean = kUnknown;
  float lowest = kUnknown;
  float highest = kUnknown;
  /// When the highest or the lowest value comes: whichever lies further from the mean of the first
  /// and the last. So a raise peaks at its top, and a blink at its bottom.
  double peak_time = kUnknown;
  // These two need neighbouring known frames, and never reach across a gap.
  /// The greatest speed, in the signal's unit per second.
  float peak_velocity = kUnknown;
  float turns = kUnknown;
  /// Of the span's time.
  float share_visible = 0;
};

/// From the frames that start within the span, or if none does, from the one on show at its start.
/// A change of direction is a turn if the signal moves by `least_swing` on both sides of it.
SpanMeasures measure_span(const Timeline& timeline, const Series& series, TimeSpan span,
                          float least_swing);

}  // namespace facetier
