#pragma once

#include "commands/annotate/summary.h"

namespace facetier {

/// Writes quality.csv and quality.html into a run's output folder, with a row for each input and
/// signer, worst first. Gives their paths.
std::vector<std::filesystem::path> write_quality(std::span<const InputSummary> summaries,
                                                 const std::filesystem::path& folder);

}  // namespace facetier
