#include "core/timeline/excerpt.h"

#include <algorithm>

namespace facetier {

Excerpt::Excerpt(const Timeline& timeline, const std::vector<TimeSpan>& spans) {
  std::vector<bool> chosen(timeline.size());
  for (const TimeSpan& span : spans) {
    const FrameRange frames = timeline.frames(span);
    for (size_t frame = frames.begin; frame < frames.end; ++frame) chosen[frame] = true;
  }
  Milliseconds kept = 0;
  for (const FrameRange run : timeline.runs([&](size_t frame) -> bool { return chosen[frame]; })) {
    const TimeSpan span = timeline.span(run);
    parts_.push_back({span, span.start - kept});
    kept += span.duration();
  }
}

std::optional<Milliseconds> Excerpt::cut_before(Milliseconds time) const {
  const auto part =
      std::ranges::partition_point(parts_, [&](const Part& one) { return one.span.end <= time; });
  if (part == parts_.end() || !part->span.contains(time)) return std::nullopt;
  return part->cut_before;
}

}  // namespace facetier
