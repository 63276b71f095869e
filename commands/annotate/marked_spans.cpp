#include "commands/annotate/marked_spans.h"

#include "core/base/error.h"
#include "core/timeline/tier_names.h"
#include "formats/eaf/eaf_reader.h"

namespace facetier {

MarkedSpans::MarkedSpans(const Document& document, const AnnotateOptions& options)
    : document_(document), word_tier_(options.mouthing_spans) {
  constexpr Milliseconds kFarthest = Milliseconds{1} << 50;
  wanted_ = {options.range.value_or(TimeSpan{-kFarthest, kFarthest})};
  if (options.within.empty() && word_tier_.empty()) return;
  if (!document.has_eaf) {
    throw FileError(document.file, "has no EAF with a tier '{}'; name one with --into",
                    options.within.empty() ? word_tier_ : options.within);
  }
  eaf_ = EafView::of(load_eaf(document.file), {});
  if (!word_tier_.empty() && tiers_called(eaf_.tiers, word_tier_).empty())
    throw FileError(document.file, "{}", lacks_tier(eaf_.tiers, word_tier_));
  if (options.within.empty()) return;
  keep_within(options.within);
  if (wanted_.empty()) {
    throw FileError(document.file, "its tier '{}' has no annotation{}", options.within,
                    options.range ? " in the range" : "");
  }
}

void MarkedSpans::keep_within(const std::string& name) {
  const auto tier = std::ranges::find(eaf_.tiers, name, &Tier::id);
  if (tier == eaf_.tiers.end()) throw FileError(document_.file, "{}", lacks_tier(eaf_.tiers, name));
  const TimeSpan range = std::exchange(wanted_, {})[0];
  for (const Event& event : tier->events) {
    const TimeSpan span = event.span.within(range);
    if (span.duration() <= 0) continue;
    if (wanted_.empty() || wanted_.back().end < span.start) wanted_.push_back(span);
    else wanted_.back().end = std::max(wanted_.back().end, span.end);
  }
}

std::optional<std::vector<TimeSpan>> MarkedSpans::words(const std::string& place,
                                                        Milliseconds origin) const {
  if (word_tier_.empty()) return std::nullopt;
  const std::string id = document_.signer_at(place).value_or("");
  auto own = std::ranges::find_if(eaf_.tiers, [&](const Tier& tier) {
    return is_called(tier.id, word_tier_) &&
           (eaf_.place_of(tier) == place || (!id.empty() && signer_in(tier.id) == id));
  });
  if (own == eaf_.tiers.end()) own = std::ranges::find(eaf_.tiers, word_tier_, &Tier::id);
  std::vector<TimeSpan> spans;
  if (own != eaf_.tiers.end()) {
    for (const Event& event : own->events) {
      if (!is_unseen(event.value)) spans.push_back(event.span.later(origin));
    }
  } else if (const Tier* other = tiers_called(eaf_.tiers, word_tier_).at(0);
             !is_numbered_signer(eaf_.place_of(*other))) {
    throw FileError(
        document_.file,
        "does not say which signer '{0}' is of; name it in full: --mouthing-spans \"{0}\"",
        other->id);
  }
  return spans;
}

}  // namespace facetier
