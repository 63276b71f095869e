#pragma once

#include "core/timeline/series.h"

namespace facetier {

// Both take how much each frame's pixels differ from those of the frame before, from 0 to 255.

/// The frames that repeat one picture for over a second, as in a video call that has stalled.
std::vector<FrameRange> frozen_runs(const Timeline& timeline, const Series& change);

/// The share of frames that only repeat the one before, as in a video that was converted to a
/// higher rate. It is 0 unless that goes on throughout.
float share_repeated(const Timeline& timeline, const Series& change);

}  // namespace facetier
