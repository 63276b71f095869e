#pragma once

#include <filesystem>

#include "analysis/agreement.h"
#include "core/base/json.h"

namespace facetier {

/// To three decimals, or "n/a" where the score is undefined.
std::string score_text(double score);

/// An indented table, with the reference's labels down and the other's across.
std::string confusion_text(const Confusion& confusion, std::string_view reference,
                           std::string_view other);

/// The same counts as an object of objects, without those that are 0.
Json confusion_json(const Confusion& confusion);

/// A line for each warning, and for each file that was written.
std::string outcome_text(std::span<const std::string> warnings,
                         std::span<const std::filesystem::path> files);

}  // namespace facetier
