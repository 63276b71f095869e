#pragma once

#include <filesystem>

#include "core/timeline/tier.h"

namespace facetier {

/// Reads Praat's long or short text form, in UTF-8, UTF-16 or Latin-1, up to 256 MB. Blank
/// intervals are left out, and a point is a span of no duration.
std::vector<Tier> read_textgrid(const std::filesystem::path& file);

}  // namespace facetier
