#include "commands/annotate/marked_spans.h"

#include "core/timeline/spans.h"
#include "corpus/owners.h"

namespace facetier {

MarkedSpans::MarkedSpans(const Bundle& bundle, const AnnotateOptions& options,
                         const Settings& settings)
    : bundle_(bundle) {
  constexpr Milliseconds kFarthest = Milliseconds{1} << 50;
  const TimeSpan range = options.range.value_or(TimeSpan{-kFarthest, kFarthest});
  wanted_ = {range};
  if (options.within.empty() && options.mouthing_spans.empty()) return;
  if (!bundle.has_eaf) {
    throw FileError(bundle.file, "has no EAF with a tier '{}'; name one with --into",
                    options.within.empty() ? options.mouthing_spans : options.within);
  }
  tiers_ = tiers_of(bundle, settings);
  if (!options.mouthing_spans.empty())
    word_tiers_ = require_tiers(tiers_, options.mouthing_spans, bundle.file);
  if (options.within.empty()) return;
  wanted_ = parts_within(
      range, united(chosen_spans(events_of(require_tiers(tiers_, options.within, bundle.file)))));
  if (wanted_.empty()) {
    throw FileError(bundle.file, "its tier '{}' has no annotation{}", options.within,
                    options.range ? " in the range" : "");
  }
}

std::optional<std::vector<TimeSpan>> MarkedSpans::words(const Signer& signer,
                                                        std::vector<std::string> places,
                                                        std::vector<std::string>& warnings) const {
  if (word_tiers_.empty()) return std::nullopt;
  TierRefs owned;
  TierRefs nobodys;
  for (const TierRef* tier : tiers_for(signer.camera, bundle_, word_tiers_))
    (tier->owner.empty() ? nobodys : owned).push_back(tier);
  const TierRefs own = Owners(bundle_, tiers_, std::move(places), bundle_.has_all_cameras())
                           .share_out(owned, warnings)[signer.place];
  return chosen_spans(events_of(own.empty() ? nobodys : own, signer.camera.origin));
}

}  // namespace facetier
