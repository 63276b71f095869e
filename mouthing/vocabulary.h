#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "core/timeline/tier.h"

namespace facetier {

/// A word with fewer examples is not learnt.
inline constexpr size_t kLeastExamples = 4;

/// Counts of examples, by word.
using WordCounts = std::map<std::string, size_t>;

/// Whether an annotation names a word, and is not empty, `unknown` or `hidden`.
inline bool is_word(const Event& event) {
  return !event.value.empty() && !is_unseen(event.label());
}

/// The words with enough examples. Throws a FileError that names `labels` unless there are two or
/// more and not too many. `which` says what examples were counted.
std::vector<std::string> vocabulary_of(const WordCounts& counts,
                                       const std::filesystem::path& labels, std::string_view which);

}  // namespace facetier
