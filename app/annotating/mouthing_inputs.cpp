#include "app/annotating/mouthing_inputs.h"

#include "app/measuring/owned_tiers.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/mouthing/mouthing_model.h"
#include "formats/eaf/eaf_reader.h"

namespace facetier {

std::unique_ptr<Footage> footage_of(const std::filesystem::path& recording,
                                    const AnalysisOptions& analysis, const JobContext& job) {
  if (is_table(recording)) return nullptr;
  // Videos to look at may still have to be made.
  constexpr double kShareOfWriting = 0.1;
  return std::make_unique<VideoFootage>(recording, analysis.mirrored, job.threads,
                                        part_of(job.progress, 0, kShareOfWriting));
}

std::unique_ptr<std::vector<TimeSpan>> word_spans(const Document& document, const std::string& tier,
                                                  const std::string& signer, Milliseconds origin) {
  if (tier.empty()) return nullptr;
  if (!document.has_eaf)
    throw FileError(document.file, "has no EAF with a tier '{}'; name one with --into", tier);
  const std::vector<Tier> tiers = read_tiers(load_eaf(document.file));
  std::vector<std::string> names(tiers.size());
  std::ranges::transform(tiers, names.begin(), &Tier::id);
  if (std::ranges::none_of(names, [&](const std::string& name) {
        return name == tier ||
               (name.starts_with(tier + '@') && is_numbered_signer(name.substr(tier.size() + 1)));
      })) {
    throw FileError(document.file, "has no tier '{}'{}", tier, suggestion(tier, names));
  }

  auto spans = std::make_unique<std::vector<TimeSpan>>();
  auto own = std::ranges::find(tiers, tier + '@' + signer, &Tier::id);
  if (own == tiers.end()) own = std::ranges::find(tiers, tier, &Tier::id);
  if (own == tiers.end()) return spans;
  for (const Event& event : own->events) {
    if (event.value != kUnknownLabel && event.value != kHiddenLabel)
      spans->push_back({event.span.start + origin, event.span.end + origin});
  }
  return spans;
}

void require_mouthing_model(const Analyser& analyser) {
  if (std::ranges::count(analyser.annotators().tiers(), kMouthingTier, &TierInfo::id) == 0)
    throw UsageError("--mouthing-spans needs --model, with a model from `facetier train mouthing`");
}

}  // namespace facetier
