#include "models/folds.h"

#include <algorithm>
#include <map>

namespace facetier {

std::vector<int> assign_folds(std::span<const int> groups, int most) {
  std::map<int, int> sizes;
  for (const int group : groups) ++sizes[group];
  std::vector<std::pair<int, int>> largest_first(sizes.begin(), sizes.end());
  std::ranges::stable_sort(largest_first, std::greater{}, &std::pair<int, int>::second);

  std::vector<int> loads(most);
  std::map<int, int> fold_of;
  for (const auto& [group, size] : largest_first) {
    const auto lightest = std::ranges::min_element(loads);
    *lightest += size;
    fold_of[group] = static_cast<int>(lightest - loads.begin());
  }
  std::vector<int> folds(groups.size());
  std::ranges::transform(groups, folds.begin(), [&](int group) { return fold_of[group]; });
  return folds;
}

std::vector<int> fold_members(std::span<const int> folds, int fold, bool inside) {
  std::vector<int> members;
  for (int i = 0; i < std::ssize(folds); ++i) {
    if ((folds[i] == fold) == inside) members.push_back(i);
  }
  return members;
}

}  // namespace facetier
