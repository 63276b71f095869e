#pragma once

#include "commands/train/labelled_clips.h"

namespace facetier {

/// A word with fewer examples is not learnt.
inline constexpr size_t kLeastExamples = 4;

/// Counts of examples, by word.
using WordCounts = std::map<std::string, size_t>;

/// Whether a label names a word, and is not empty, `unknown` or `hidden`.
bool is_word(std::string_view label);

/// The clips that lie in `folder`, if one is named, and have words on any of these tiers. Each is
/// left with just those tiers. No name means `mouthing`, and "all" means every tier. Throws a
/// UsageError if there is no such tier or clip.
std::vector<LabelledClip> clips_with_words(std::vector<LabelledClip> clips,
                                           std::vector<std::string> tiers,
                                           const std::filesystem::path& folder);

/// The words with enough examples. Throws a FileError that names `labels` unless there are two or
/// more and not too many. `which` says what examples were counted.
std::vector<std::string> vocabulary_of(const WordCounts& counts,
                                       const std::filesystem::path& labels, std::string_view which);

}  // namespace facetier
