#pragma once

#include "core/timeline/series.h"

namespace facetier {

/// The frames of alternating highs and lows in a range of known values, each at least `least_swing`
/// from the one before. The first and last are where the movement starts and ends, so there are
/// two fewer turns than points. Empty if the values never move that far.
std::vector<size_t> turning_points(const Series& series, FrameRange range, float least_swing);

/// How a signal moves within a range of known values.
struct Kinematics {
  int turns = 0;
  /// From the lowest value to the highest.
  float range = 0;
  /// From one turning point to the next; NaN with none.
  float mean_swing = kUnknown;
  /// The greatest speed, in the signal's units per second.
  float peak_velocity = 0;
};

/// Noise adds to every extreme, so the signal is first smoothed as far as its own tempo allows.
Kinematics kinematics(const Timeline& timeline, const Series& series, FrameRange range,
                      float least_swing);

}  // namespace facetier
