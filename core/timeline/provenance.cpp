#include "core/timeline/provenance.h"

#include <algorithm>
#include <map>

#include "core/timeline/spans.h"

namespace facetier {

std::vector<Event> trace_provenance(std::vector<Event>& events, const TierHistory& history,
                                    std::vector<TimeSpan> built_on) {
  built_on.insert(built_on.end(), history.checked.begin(), history.checked.end());
  const std::vector<TimeSpan> accepted = united(std::move(built_on));
  std::multimap<Milliseconds, const Event*> missing;
  for (const Event& event : history.proposed)
    missing.emplace_hint(missing.end(), event.span.start, &event);
  for (Event& event : events) {
    const auto [first, last] = missing.equal_range(event.span.start);
    const auto same = std::find_if(first, last, [&](const auto& one) {
      return one.second->span == event.span && one.second->label() == event.label();
    });
    event.provenance = Provenance::kOwn;
    if (same == last) continue;
    event.confidence = same->second->confidence;
    event.provenance =
        parts_within(event.span, accepted).empty() ? Provenance::kMachine : Provenance::kAccepted;
    missing.erase(same);
  }

  std::vector<Event> rejected;
  std::vector<TimeSpan> vacated;
  for (const auto& [start, event] : missing) vacated.push_back(rejected.emplace_back(*event).span);
  vacated = united(std::move(vacated));
  for (Event& event : events) {
    if (event.provenance == Provenance::kOwn && !parts_within(event.span, vacated).empty())
      event.provenance = Provenance::kChanged;
  }
  return rejected;
}

std::vector<Event> outside_judged(std::span<const Event> events, std::vector<TimeSpan> judged) {
  constexpr Milliseconds kShortestPart = 100;
  judged = united(std::move(judged));
  std::vector<Event> left;
  for (const Event& event : events) {
    const std::vector<TimeSpan> parts = parts_outside(event.span, judged);
    Milliseconds free = 0;
    for (const TimeSpan part : parts) free += part.duration();
    // An event that lies mostly in judged time is the one that was judged, found again. But a blank
    // must not take the place of `unknown`.
    const bool whole = free == event.span.duration() || is_unseen(event.label());
    for (const TimeSpan part : parts) {
      if (whole || (2 * free > event.span.duration() && part.duration() >= kShortestPart))
        left.emplace_back(event).span = part;
    }
  }
  return left;
}

std::vector<Event> spliced(std::span<const Event> earlier, std::span<const Event> fresh,
                           std::span<const TimeSpan> stretches) {
  std::vector<Event> parts;
  for (const Event& event : earlier) {
    for (const TimeSpan part : parts_outside(event.span, stretches))
      parts.emplace_back(event).span = part;
  }
  for (const Event& event : fresh) {
    for (const TimeSpan part : parts_within(event.span, stretches))
      parts.emplace_back(event).span = part;
  }
  sort_by_start(parts);
  // An event that runs across a stretch's edge is one event.
  const auto is_edge = [&](Milliseconds time) {
    return std::ranges::binary_search(stretches, time, {}, &TimeSpan::start) ||
           std::ranges::binary_search(stretches, time, {}, &TimeSpan::end);
  };
  std::vector<Event> events;
  for (Event& part : parts) {
    if (!events.empty() && events.back().span.end == part.span.start &&
        events.back().label() == part.label() && is_edge(part.span.start))
      events.back().span.end = part.span.end;
    else events.push_back(std::move(part));
  }
  return events;
}

}  // namespace facetier
