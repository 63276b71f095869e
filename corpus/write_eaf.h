#pragma once

#include <filesystem>

#include "formats/named_tier.h"

namespace facetier {

struct WriteEafOptions {
  std::filesystem::path output;
  /// They count as the caller's own work, so no later run replaces them. Their types are not used.
  std::vector<NamedTier> tiers;
  /// An EAF whose content comes first. It is not changed.
  std::filesystem::path base;
  /// To link.
  std::filesystem::path video;
};

/// Writes tiers that a program has made as an ELAN file.
void write_eaf(const WriteEafOptions& options);

}  // namespace facetier
