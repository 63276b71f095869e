#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/timeline/tier.h"

namespace facetier {

// In an EAF, a signer's tier has the id NAME@SIGNER.

/// What follows the "@"; empty if there is none.
std::string_view signer_in(std::string_view id);

/// Whether an id is this name, with or without a signer.
bool is_called(std::string_view id, std::string_view name);

/// The tier with this id, or else each signer's tier of this name.
std::vector<const Tier*> tiers_called(std::span<const Tier> tiers, std::string_view name);

/// Whether a signer is only numbered, as S1 is, and so may be someone else in the next recording.
bool is_numbered_signer(std::string_view name);

/// "has no tier 'x'; did you mean 'y'?"
std::string lacks_tier(std::span<const Tier> tiers, std::string_view name);

}  // namespace facetier
