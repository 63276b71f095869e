#pragma once

#include <filesystem>
#include <span>

#include "core/annotation/annotations.h"

namespace facetier {

/// The signals that a NAME.signals.csv has columns for.
std::vector<std::string> signals_in_table(const std::filesystem::path& file);

/// Each signer of a NAME.signals.csv, with only these signals and no tiers.
std::vector<SignerAnnotations> read_signals_table(const std::filesystem::path& file,
                                                  std::span<const std::string> signals);

/// The events of a NAME.events.csv as facetier wrote it, by signer and tier.
std::map<std::pair<std::string, std::string>, std::vector<Event>> read_events_table(
    const std::filesystem::path& file);

}  // namespace facetier
