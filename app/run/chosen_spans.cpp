#include "app/run/chosen_spans.h"

#include <algorithm>

#include "app/measuring/contour_time.h"
#include "app/run/eaf_view.h"
#include "core/base/error.h"
#include "core/base/text.h"

namespace facetier {
namespace {

std::vector<ChosenSpan> spans_of(const EafView& eaf, const SpanChoice& choice) {
  const std::span values(&choice.value, choice.value.empty() ? 0 : 1);
  std::vector<ChosenSpan> spans;
  for (const Tier& tier : eaf.tiers) {
    const size_t at = tier.id.find('@');
    for (const Event& event : tier.events) {
      if (is_chosen(event, values) && (!choice.range || choice.range->overlap(event.span) > 0))
        spans.push_back(
            {event.span, at == std::string::npos ? "" : eaf.with_place(tier.id).substr(at + 1)});
    }
  }
  return spans;
}

}  // namespace

std::vector<ChosenSpan> choose_spans(const std::vector<std::filesystem::path>& eafs,
                                     const std::filesystem::path& video, const SpanChoice& choice) {
  std::vector<std::string> names;
  for (const std::filesystem::path& eaf : eafs) {
    EafView view = EafView::load(eaf, video);
    std::vector<Tier>& tiers = view.tiers;
    names.resize(tiers.size());
    std::ranges::transform(tiers, names.begin(), &Tier::id);
    const bool exact = std::ranges::count(names, choice.tier) > 0;
    std::erase_if(tiers, [&](const Tier& tier) {
      return exact ? tier.id != choice.tier : !tier.id.starts_with(choice.tier + '@');
    });
    if (tiers.empty()) continue;
    std::vector<ChosenSpan> spans = spans_of(view, choice);
    if (spans.empty())
      throw FileError(eaf, "its tier '{}' has no such annotation to show", choice.tier);
    return spans;
  }
  throw FileError(eafs.back(), "has no tier '{}'{}", choice.tier, suggestion(choice.tier, names));
}

}  // namespace facetier
