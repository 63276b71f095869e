#pragma once

#include "core/timeline/tier.h"

namespace facetier {

/// What is remembered of a machine tier, to tell a person's work on it from facetier's.
struct TierHistory {
  /// What facetier wrote, and with it what a person has deleted or changed since. In order.
  std::vector<Event> proposed;
  /// Stretches that a person has found right as they stand, blanks too.
  std::vector<TimeSpan> checked;
};

/// Gives a tier's events their provenance, and those that are facetier's their confidence. Returns
/// the proposals that are no longer there. `built_on` is where other annotations depend on them.
std::vector<Event> trace_provenance(std::vector<Event>& events, const TierHistory& history,
                                    std::vector<TimeSpan> built_on = {});

/// What is left for facetier to say, beside the stretches that a person has judged.
std::vector<Event> outside_judged(std::span<const Event> events, std::vector<TimeSpan> judged);

/// The fresh events within united stretches, and the earlier ones elsewhere.
std::vector<Event> spliced(std::span<const Event> earlier, std::span<const Event> fresh,
                           std::span<const TimeSpan> stretches);

}  // namespace facetier
