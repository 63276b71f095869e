#include "core/timeline/spans.h"

#include <algorithm>

namespace facetier {

std::vector<TimeSpan> united(std::vector<TimeSpan> spans) {
  std::ranges::sort(spans, {}, &TimeSpan::start);
  std::vector<TimeSpan> joined;
  for (const TimeSpan span : spans) {
    if (span.duration() <= 0) continue;
    if (joined.empty() || joined.back().end < span.start) joined.push_back(span);
    else joined.back().end = std::max(joined.back().end, span.end);
  }
  return joined;
}

std::vector<TimeSpan> parts_within(TimeSpan span, std::span<const TimeSpan> others) {
  std::vector<TimeSpan> parts;
  for (auto other = std::ranges::upper_bound(others, span.start, {}, &TimeSpan::end);
       other != others.end() && span.overlap(*other) > 0; ++other)
    parts.push_back(span.within(*other));
  return parts;
}

std::vector<TimeSpan> parts_outside(TimeSpan span, std::span<const TimeSpan> others) {
  std::vector<TimeSpan> parts;
  for (const TimeSpan hole : parts_within(span, others)) {
    if (span.start < hole.start) parts.push_back({span.start, hole.start});
    span.start = hole.end;
  }
  if (span.duration() > 0) parts.push_back(span);
  return parts;
}

std::vector<TimeSpan> parts_outside(std::span<const TimeSpan> spans,
                                    std::span<const TimeSpan> others) {
  std::vector<TimeSpan> parts;
  for (const TimeSpan span : spans)
    std::ranges::copy(parts_outside(span, others), std::back_inserter(parts));
  return parts;
}

}  // namespace facetier
