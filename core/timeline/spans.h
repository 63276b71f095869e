#pragma once

#include <span>
#include <vector>

#include "core/timeline/timeline.h"

namespace facetier {

/// The same time as spans that are in order, apart and not empty.
std::vector<TimeSpan> united(std::vector<TimeSpan> spans);

// The parts of a span, by others that are united.
std::vector<TimeSpan> parts_within(TimeSpan span, std::span<const TimeSpan> others);
std::vector<TimeSpan> parts_outside(TimeSpan span, std::span<const TimeSpan> others);

/// The same for each of several spans.
std::vector<TimeSpan> parts_outside(std::span<const TimeSpan> spans,
                                    std::span<const TimeSpan> others);

}  // namespace facetier
