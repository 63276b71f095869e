#pragma once

#include "corpus/bundle.h"

namespace facetier {

/// The tiers that tables, TextGrids and folders of TextGrids have for each of `files`. Spans find
/// their recording by a table's `clip` column, or else by their file's name; a single file of spans
/// goes with a single recording whatever its name.
std::vector<std::vector<TierRef>> read_span_files(std::span<const std::filesystem::path> named,
                                                  std::span<const Bundle> files,
                                                  const std::string& unnamed_tier,
                                                  std::vector<std::string>& warnings);

}  // namespace facetier
