#pragma once

#include "core/timeline/tier.h"
#include "formats/eaf/tier_record.h"
#include "formats/eaf/tier_type.h"

namespace facetier {

/// One signer's tier, with the name and labels that it has in the user's files.
struct NamedTier {
  std::string name;
  std::string participant;
  std::vector<Event> events;
  TierType type;
  /// The user asked for this name, so an empty tier that has it is there to be filled.
  bool chosen_name = false;
  /// What it is, and what it was made from; without a history.
  TierRecord record;
  /// The united stretches that its events are new for, if not all.
  std::optional<std::vector<TimeSpan>> analysed;
};

}  // namespace facetier
