#include "commands/amplify/chosen_spans.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/timeline/tier_names.h"
#include "corpus/eaf_view.h"

namespace facetier {

std::vector<ChosenSpan> choose_spans(const std::vector<std::filesystem::path>& eafs,
                                     const std::filesystem::path& video, const SpanChoice& choice) {
  const std::span values(&choice.value, choice.value.empty() ? 0 : 1);
  EafView view;
  for (const std::filesystem::path& eaf : eafs) {
    view = EafView::load(eaf, video);
    const std::vector<const Tier*> tiers = tiers_called(view.tiers, choice.tier);
    if (tiers.empty()) continue;
    std::vector<ChosenSpan> spans;
    for (const Tier* tier : tiers) {
      for (const Event& event : tier->events) {
        if (is_chosen(event, values) && (!choice.range || choice.range->overlap(event.span) > 0))
          spans.push_back({event.span, view.place_of(*tier)});
      }
    }
    if (spans.empty())
      throw FileError(eaf, "its tier '{}' has no such annotation to show", choice.tier);
    return spans;
  }
  throw FileError(eafs.back(), "{}", lacks_tier(view.tiers, choice.tier));
}

}  // namespace facetier
