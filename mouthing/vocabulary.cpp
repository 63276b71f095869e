#include "mouthing/vocabulary.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/base/error.h"

namespace facetier {
namespace fs = std::filesystem;

std::vector<std::string> vocabulary_of(const WordCounts& counts, const fs::path& labels,
                                       std::string_view which) {
  constexpr size_t kMostWords = 200;
  std::vector<std::string> words;
  std::vector<std::pair<std::string, size_t>> commonest(counts.begin(), counts.end());
  for (const auto& [word, count] : counts) {
    if (count >= kLeastExamples) words.push_back(word);
  }
  if (words.size() > kMostWords)
    throw FileError(labels, "has {} words to learn, and the limit is {}", words.size(), kMostWords);
  if (words.size() >= 2) return words;

  std::ranges::stable_sort(commonest, std::greater{}, &decltype(commonest)::value_type::second);
  std::vector<std::string> shown;
  for (const auto& [word, count] : std::span(commonest).first(std::min<size_t>(counts.size(), 5)))
    shown.push_back(fmt::format("{} of '{}'", count, word));
  throw FileError(labels, "too few examples: two words need at least {} each{}, and there are {}",
                  kLeastExamples, which,
                  shown.empty() ? "none" : fmt::to_string(fmt::join(shown, ", ")));
}

}  // namespace facetier
