#pragma once

#include <span>
#include <string>

#include "core/profile/observation.h"

namespace facetier {

/// What keeps the most of a face from being read within some stretches of its video, and what
/// would help. Empty if nothing does for long.
std::string advice_for(const Observation& seen, std::span<const TimeSpan> stretches);

}  // namespace facetier
