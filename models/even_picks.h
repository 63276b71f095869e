#pragma once

#include <algorithm>
#include <vector>

namespace facetier {

/// At most `most` of the items, spread evenly from the first on.
template <class Item>
std::vector<Item> even_picks(const std::vector<Item>& items, size_t most) {
  most = std::min(most, items.size());
  std::vector<Item> picks;
  picks.reserve(most);
  for (size_t i = 0; i < most; ++i) picks.push_back(items[i * items.size() / most]);
  return picks;
}

}  // namespace facetier
