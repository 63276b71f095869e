#include "commands/live/ended_events.h"

namespace facetier {
namespace {

/// An event that starts this near to the window's start may have been cut by it.
constexpr Milliseconds kEdge = 500;
constexpr Milliseconds kShortestRest = 100;

}  // namespace

std::vector<Event> EndedEvents::take(std::vector<Event> events, TimeSpan window, bool last) {
  std::vector<Event> ended;
  for (Event& event : events) {
    const bool at_edge = event.span.start < window.start + kEdge;
    for (const Event& earlier : before_) {
      if (at_edge && earlier.value == event.value && earlier.span.overlap(event.span) > 0)
        event.span.start = std::min(event.span.start, earlier.span.start);
    }
    const Milliseconds age = window.end - event.span.end;
    // What is left of an event that was given already, as its end shifts, is not another.
    const Milliseconds left = event.span.end - given_until_;
    const bool is_new = left >= event.span.duration() || left > kLatest ||
                        (2 * left > event.span.duration() && left >= kShortestRest);
    if (!is_new || age > kLatest || (age < kSettling && !last)) continue;
    ended.push_back(event);
    ended.back().span.start = std::max(event.span.start, given_until_);
    given_until_ = event.span.end;
  }
  before_ = std::move(events);
  return ended;
}

}  // namespace facetier
