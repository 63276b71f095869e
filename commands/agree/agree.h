#pragma once

#include <filesystem>
#include <optional>

#include "analysis/agreement.h"

namespace facetier {

struct AgreeOptions {
  /// The reference.
  std::filesystem::path first;
  std::filesystem::path second;
  /// Tiers of the first and the second file. With none, tiers are paired by name, and a name with
  /// "@S1" also pairs with the same name without it.
  std::vector<std::pair<std::string, std::string>> tiers;
  /// Renames labels in both files; "" makes a label neutral.
  std::map<std::string, std::string> labels;
  /// With none, from 0 to the end of the last annotation in either file.
  std::optional<TimeSpan> range;
  Milliseconds frame = 40;
  /// The share of the longer of two events that they must have in common to match.
  double least_overlap = 0;
};

struct TierAgreement {
  std::string first;
  std::string second;
  Agreement agreement;
};

struct AgreeSummary {
  TimeSpan range;
  Milliseconds frame = 0;
  std::vector<TierAgreement> tiers;

  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::string json() const;
};

AgreeSummary agree(const AgreeOptions& options);

}  // namespace facetier
