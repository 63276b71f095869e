#include "core/timeline/tier.h"

#include <algorithm>

namespace facetier {

const Event* Tier::at(Milliseconds time) const {
  const auto after =
      std::ranges::upper_bound(events, time, {}, [](const Event& e) { return e.span.start; });
  if (after == events.begin() || !std::prev(after)->span.contains(time)) return nullptr;
  return &*std::prev(after);
}

}  // namespace facetier
