#include "core/annotation/tier_building.h"

namespace facetier {

std::vector<MeasureInfo> held_measures() {
  return {{"peak", "The signal's farthest value from neutral, in its own unit"},
          {"onset_ms", "When the onset ends: the first frame with 80% of the peak"},
          {"peak_ms", "When the peak is reached"},
          {"offset_ms", "When the offset starts: the end of the last frame with 80% of the peak"}};
}

Event held_event(const Timeline& timeline, const StateRun& run, std::string value,
                 const Series& intensity, float rest) {
  constexpr float kHeldShare = 0.8F;
  const auto size = [&](size_t frame) { return std::abs(intensity[frame] - rest); };
  size_t peak = run.frames.begin;
  for (size_t frame = peak; frame < run.frames.end; ++frame) {
    if (size(frame) > size(peak)) peak = frame;
  }
  size_t first = run.frames.begin;
  size_t last = run.frames.end - 1;
  while (size(first) < kHeldShare * size(peak)) ++first;
  while (size(last) < kHeldShare * size(peak)) --last;
  return {.span = timeline.span(run.frames),
          .value = std::move(value),
          .confidence = run.confidence,
          .measures = {{"peak", intensity[peak]},
                       {"onset_ms", timeline.start(first)},
                       {"peak_ms", timeline.start(peak)},
                       {"offset_ms", timeline.end(last)}}};
}

std::vector<Event> held_events(const Timeline& timeline, std::span<const StateRun> runs,
                               std::span<const LabelInfo> labels, Milliseconds shortest,
                               const Series& intensity, float rest) {
  std::vector<Event> events;
  for (const StateRun& run : runs) {
    if (timeline.span(run.frames).duration() < shortest) continue;
    events.push_back(held_event(timeline, run, labels[run.state - 1].value, intensity, rest));
  }
  return events;
}

Tier complete_tier(std::string id, std::vector<Event> events, const Timeline& timeline,
                   std::span<const Sight> sight) {
  for (const auto& [kind, label] :
       {std::pair(Sight::kHidden, kHiddenLabel), {Sight::kUnknown, kUnknownLabel}}) {
    for (const FrameRange run : timeline.runs([&](size_t frame) { return sight[frame] == kind; })) {
      events.push_back({timeline.span(run), std::string(label)});
    }
  }
  for (const TimeSpan gap : timeline.gaps()) events.push_back({gap, std::string(kUnknownLabel)});
  sort_by_start(events);

  Tier tier{std::move(id), {}};
  for (Event& event : events) {
    Event* last = tier.events.empty() ? nullptr : &tier.events.back();
    if (last != nullptr && last->value == kUnknownLabel && event.value == kUnknownLabel &&
        last->span.end == event.span.start) {
      last->span.end = event.span.end;
    } else {
      tier.events.push_back(std::move(event));
    }
  }
  return tier;
}

std::vector<Sight> for_quick_events(std::vector<Sight> sight, const Timeline& timeline,
                                    std::span<const Event> events) {
  if (!timeline.is_too_coarse() || timeline.size() < 2) return sight;
  std::ranges::replace(sight, Sight::kClear, Sight::kUnknown);
  for (const Event& event : events) {
    const FrameRange frames = timeline.frames(event.span);
    std::ranges::fill(std::span(sight).subspan(frames.begin, frames.size()), Sight::kClear);
  }
  return sight;
}

std::vector<Sight> where_known(std::vector<Sight> sight, const Series& series) {
  for (size_t frame = 0; frame < sight.size(); ++frame) {
    if (sight[frame] == Sight::kClear && !is_known(series[frame])) sight[frame] = Sight::kUnknown;
  }
  return sight;
}

}  // namespace facetier
