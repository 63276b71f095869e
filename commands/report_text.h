#pragma once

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

}  // namespace facetier
