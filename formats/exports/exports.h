#pragma once

#include <span>

#include "formats/named_tier.h"

namespace facetier {

/// Another program's format for tiers.
struct ExportFormat {
  /// As `--format` takes it.
  std::string_view name;
  std::string_view ending;
  std::string (*text)(std::span<const NamedTier> tiers, Milliseconds duration);

  static std::span<const ExportFormat> all();
  /// By name or by ending. Any other is a UsageError.
  static const ExportFormat& named(std::string_view name);
};

}  // namespace facetier
