#include "core/timeline/tier.h"

#include <algorithm>
#include <utility>

namespace facetier {

const Event* Tier::at(Milliseconds time) const {
  const auto after =
      std::ranges::upper_bound(events, time, {}, [](const Event& e) { return e.span.start; });
  if (after == events.begin() || !std::prev(after)->span.contains(time)) return nullptr;
  return &*std::prev(after);
}

void sort_by_start(std::vector<Event>& events) {
  std::ranges::stable_sort(events, {}, [](const Event& event) { return event.span.start; });
}

const Event* first_out_of_order(std::span<const Event> events) {
  Milliseconds free_from = 0;
  for (const Event& event : events) {
    if (event.span.start < std::exchange(free_from, event.span.end) || event.span.duration() <= 0)
      return &event;
  }
  return nullptr;
}

bool is_chosen(const Event& event, std::span<const std::string> values) {
  if (values.empty()) return !is_unseen(event.label());
  return std::ranges::count(values, event.value) + std::ranges::count(values, event.label()) > 0;
}

}  // namespace facetier
