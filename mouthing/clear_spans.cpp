#include "mouthing/clear_spans.h"

#include "mouthing/mouth_clip.h"

namespace facetier {

ClearSpans::ClearSpans(const Observation& seen) {
  const std::vector<Sight>& sight = seen.sight(FacePart::kMouth);
  for (const FrameRange run :
       seen.timeline.runs([&](size_t frame) { return sight[frame] == Sight::kClear; })) {
    spans_.push_back(seen.timeline.span(run));
  }
}

std::vector<TimeSpan> ClearSpans::within(TimeSpan span) const {
  std::vector<TimeSpan> parts;
  auto clear = std::ranges::upper_bound(spans_, span.start, {}, &TimeSpan::end);
  for (; clear != spans_.end() && clear->overlap(span) > 0; ++clear)
    parts.push_back(clear->within(span));
  return parts;
}

std::optional<TimeSpan> ClearSpans::readable(TimeSpan word) const {
  if (word.duration() > kLongestWord) return std::nullopt;
  for (const TimeSpan part : within(word)) {
    if (4 * part.duration() >= 3 * word.duration()) return part;
  }
  return std::nullopt;
}

}  // namespace facetier
