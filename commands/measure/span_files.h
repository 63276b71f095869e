#pragma once

#include "commands/measure/owned_tiers.h"
#include "commands/measure/study_files.h"

namespace facetier {

/// The tiers that tables, TextGrids and folders of TextGrids have for each of `files`. Spans find
/// their recording by a table's `clip` column, or else by their file's name; a single file of spans
/// goes with a single recording whatever its name.
std::vector<std::vector<OwnedTier>> read_span_files(std::span<const std::filesystem::path> named,
                                                    std::span<const StudyFile> files,
                                                    const std::string& unnamed_tier,
                                                    std::vector<std::string>& warnings);

}  // namespace facetier
