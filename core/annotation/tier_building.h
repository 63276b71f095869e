#pragma once

#include <span>

#include "core/annotation/declaration.h"
#include "core/profile/observation.h"
#include "core/timeline/states.h"
#include "core/timeline/tier.h"

namespace facetier {

/// The measures that `held_event` gives: peak, onset_ms, peak_ms and offset_ms.
std::vector<MeasureInfo> held_measures();

/// A state that is entered, held and left. Its peak is where `intensity` lies farthest from `rest`.
Event held_event(const Timeline& timeline, const StateRun& run, std::string value,
                 const Series& intensity, float rest = 0);

/// A held event for each run that lasts `shortest` or more. State 1 is the first of `labels`.
std::vector<Event> held_events(const Timeline& timeline, std::span<const StateRun> runs,
                               std::span<const LabelInfo> labels, Milliseconds shortest,
                               const Series& intensity, float rest = 0);

/// A tier with these events, and with `hidden` or `unknown` wherever the part is not clear or there
/// is no picture. The events lie in clear frames.
Tier complete_tier(std::string id, std::vector<Event> events, const Timeline& timeline,
                   std::span<const Sight> sight);

/// For a tier with events as quick as a blink: `sight`, but unknown between the events if the
/// pictures are too far apart to show that there was none.
std::vector<Sight> for_quick_events(std::vector<Sight> sight, const Timeline& timeline,
                                    std::span<const Event> events);

/// `sight`, but unknown in clear frames where `series` is.
std::vector<Sight> where_known(std::vector<Sight> sight, const Series& series);

}  // namespace facetier
