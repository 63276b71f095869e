#pragma once

#include <span>
#include <vector>

namespace facetier {

/// Deals groups into at most `most` folds of like size. Gives each sample's fold.
std::vector<int> assign_folds(std::span<const int> groups, int most);

/// The samples inside a fold, or those outside it.
std::vector<int> fold_members(std::span<const int> folds, int fold, bool inside);

}  // namespace facetier
