#pragma once

#include <algorithm>
#include <vector>

#include "core/base/statistics.h"
#include "core/timeline/timeline.h"

namespace facetier {

/// A value for each frame of a recording; NaN where it is unknown.
using Series = std::vector<float>;

/// `function` of each frame's values in several series.
template <class Function, class... More>
Series combine(Function function, const Series& first, const More&... more) {
  Series result(first.size());
  for (size_t i = 0; i < result.size(); ++i) result[i] = function(first[i], more[i]...);
  return result;
}

/// The unbroken ranges of known values.
std::vector<FrameRange> known_runs(const Timeline& timeline, const Series& series);

// The filters look `radius` before and after each frame, at the frames' true times. So they add no
// lag. They never reach across a gap, and an unknown value stays unknown.

/// Removes noise and keeps the height of peaks, by fitting a parabola around each frame.
Series smooth(const Timeline& timeline, const Series& series, Milliseconds radius);
/// The slope of the same parabola, per second.
Series velocity(const Timeline& timeline, const Series& series, Milliseconds radius);
/// A weighted mean, which flattens whatever is briefer than the radius.
Series blur(const Timeline& timeline, const Series& series, Milliseconds radius);

}  // namespace facetier
