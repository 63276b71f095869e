#include "analysis/overlaps.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <queue>

namespace facetier {
namespace {

Milliseconds end_of(TimeSpan span) { return std::max(span.end, span.start + 1); }

}  // namespace

OverlapIndex::OverlapIndex(std::vector<Event> events)
    : events_(std::move(events)), latest_ends_(events_.size()) {
  build(0, events_.size());
}

Milliseconds OverlapIndex::build(size_t begin, size_t end) {
  if (begin == end) return std::numeric_limits<Milliseconds>::min();
  const size_t root = std::midpoint(begin, end);
  return latest_ends_[root] =
             std::max({build(begin, root), end_of(events_[root].span), build(root + 1, end)});
}

void OverlapIndex::search(size_t begin, size_t end, TimeSpan span,
                          std::vector<const Event*>& found) const {
  const size_t root = std::midpoint(begin, end);
  if (begin == end || latest_ends_[root] <= span.start) return;
  search(begin, root, span, found);
  if (events_[root].span.start >= end_of(span)) return;
  if (end_of(events_[root].span) > span.start) found.push_back(&events_[root]);
  search(root + 1, end, span, found);
}

std::vector<const Event*> OverlapIndex::overlapping(TimeSpan span) const {
  std::vector<const Event*> found;
  search(0, events_.size(), span, found);
  return found;
}

size_t deepest_overlap(std::span<const Event> events) {
  std::priority_queue<Milliseconds, std::vector<Milliseconds>, std::greater<>> open;
  size_t deepest = 0;
  for (const Event& event : events) {
    while (!open.empty() && open.top() <= event.span.start) open.pop();
    open.push(end_of(event.span));
    deepest = std::max(deepest, open.size());
  }
  return deepest;
}

void Cooccurrence::add(const Event& span, std::span<const Event* const> others) {
  Label& label = labels_[span.value];
  ++label.spans;
  label.alone += others.empty() ? 1 : 0;
  label.duration += span.span.duration();
  // Time that two annotations of one label share counts once.
  std::map<const Pairing*, Milliseconds> counted_until;
  for (const Event* other : others) {
    Pairing& pairing = label.pairings[other->value];
    const auto [counted, is_first] = counted_until.try_emplace(&pairing, span.span.start);
    pairing.spans += is_first ? 1 : 0;
    pairing.overlap +=
        std::max<Milliseconds>(other->span.overlap({counted->second, span.span.end}), 0);
    counted->second = std::max(counted->second, other->span.end);
    pairing.onset_lags.push_back(static_cast<float>(span.span.start - other->span.start));
    pairing.offset_lags.push_back(static_cast<float>(span.span.end - other->span.end));
  }
}

}  // namespace facetier
