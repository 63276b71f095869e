#pragma once

#include "analysis/agreement.h"

namespace facetier {

/// To three decimals, or "n/a" where the score is undefined.
std::string score_text(double score);

/// An indented table, with the reference's labels down and the other's across.
std::string confusion_text(const Confusion& confusion, std::string_view reference,
                           std::string_view other);

}  // namespace facetier
