#pragma once

#include <filesystem>
#include <map>
#include <span>

#include "core/timeline/tier.h"

namespace facetier {

/// A recording with someone's labels, to learn from or to score against.
struct LabelledClip {
  /// The file that holds the labels.
  std::filesystem::path labels;
  /// A video or an OpenFace table.
  std::filesystem::path media;
  /// Who signs, the same in all of one person's clips; empty if that is not said.
  std::string person;
  /// In the media's own time. Within `extent`, a stretch without an event is neutral.
  std::vector<Tier> tiers;
  TimeSpan extent;
  /// By tier: single frames, counted from 0, with their labels.
  std::map<std::string, std::vector<std::pair<size_t, std::string>>> frames;
};

/// Reads EAFs, folders of them, and tables. A table has the columns `clip`, `frame` and one for
/// each tier, or else `clip`, `tier`, `start_ms`, `end_ms` and `label`; a `signer` column is
/// optional. With `word` in place of `label`, the tier is optional and may be called `slot`. Media
/// are looked for in `media_folder` if they are not where the labels say.
std::vector<LabelledClip> read_labelled_clips(std::span<const std::filesystem::path> files,
                                              const std::filesystem::path& media_folder = {});

}  // namespace facetier
