#include "commands/measure/study.h"

#include "commands/measure/span_files.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "corpus/owners.h"
#include "corpus/saved_signals.h"
#include "formats/tables/signals_reader.h"

namespace facetier {
namespace {

using Origin = TierRef::Origin;

/// It keeps the number of overlaps in step with the number of annotations.
constexpr size_t kDeepestOverlap = 100;

std::vector<Event> merged(const TierRefs& tiers, const Bundle& bundle) {
  std::vector<Event> events = events_of(tiers);
  if (deepest_overlap(events) > kDeepestOverlap) {
    throw FileError(bundle.file,
                    "tier '{}' has more than the limit of {} annotations at one time; a table for "
                    "several recordings needs a column 'clip'",
                    tiers[0]->name, kDeepestOverlap);
  }
  return events;
}

/// Each signer who has spans on the measured tier, with their own tiers and those that are
/// nobody's.
std::vector<Subject> find_subjects(const Bundle& bundle, const SavedSignals& saved,
                                   std::span<const TierRef> tiers, TierRefs measured,
                                   std::span<const TierChoice> others,
                                   std::vector<std::string>& warnings) {
  std::erase_if(measured, [](const TierRef* tier) { return tier->events.empty(); });
  const Owners owners(bundle, tiers, saved.places, saved.everyone);
  auto shares = owners.share_out(measured, warnings);
  std::vector<Subject> subjects;
  for (size_t i = 0; i < saved.signers.size(); ++i) {
    const TierRefs& own = shares[saved.places[i]];
    if (own.empty()) continue;
    Subject subject{bundle, saved.signers[i].name, saved.signers[i], merged(own, bundle)};
    // A table may know who it is that annotate only numbered.
    if (is_numbered_signer(subject.signer) && own[0]->origin == Origin::kTable &&
        !own[0]->owner.empty())
      subject.signer = own[0]->owner;
    for (const TierChoice& choice : others) {
      TierRefs beside = find_tiers(tiers, choice.typed);
      std::erase_if(beside, [&](const TierRef* tier) {
        return !choice.in_full && !tier->owner.empty() && tier->owner != own[0]->owner &&
               owners.place_of(*tier) != saved.places[i];
      });
      subject.others.emplace_back();
      if (!beside.empty()) subject.others.back().emplace(merged(beside, bundle));
    }
    subjects.push_back(std::move(subject));
  }
  return subjects;
}

}  // namespace

Study::Study(const StudyOptions& options, const Progress& progress) {
  Corpus corpus = resolve(options.inputs, options.request);
  warnings = std::move(corpus.warnings);
  for (Bundle& bundle : corpus.bundles) {
    if (bundle.fault.empty()) bundles_.push_back(std::move(bundle));
    else errors.push_back(bundle.fault);
  }
  if (bundles_.empty()) throw FileError(errors.front());
  from_spans_ = read_span_files(options.spans, bundles_, options.tier, warnings);
  survey(progress);
  if (std::ranges::count(bundles_, "", &Bundle::fault) == 0) throw FileError(errors.back());
  measured_ = choose(options.tier);
}

void Study::attempt(Bundle& bundle, const std::function<void()>& step) {
  try {
    if (bundle.fault.empty()) step();
  } catch (const FileError& error) {
    errors.push_back(bundle.fault = error.what());
  }
}

void Study::survey(const Progress& progress) {
  std::set<std::tuple<std::string, std::string, bool>> seen;
  const auto note = [&](const TierRef& tier) {
    if (!seen.emplace(tier.id, tier.owner, tier.is_facetiers()).second) return;
    known_.emplace_back(tier).events.clear();
    if (!tier.is_facetiers()) peoples_names_.insert(folded(tier.name));
    if (tier.origin == Origin::kTable) span_names_.insert(folded(tier.name));
  };
  for (const auto& tiers : from_spans_) std::ranges::for_each(tiers, note);
  std::map<std::string, std::string> by_video;
  std::vector<std::string> twins;
  for (size_t i = 0; i < bundles_.size(); ++i) {
    step_of(progress, i, bundles_.size())(0);
    Bundle& bundle = bundles_[i];
    attempt(bundle, [&] {
      if (!bundle.last_run) {
        throw FileError(bundle.file,
                        "has no signals yet; run facetier annotate on it or its folder, or if you "
                        "have, name the output folder with --signals-dir");
      }
      if (const auto& signers = bundle.last_run->run.signers; !signers.empty()) {
        const auto [first, is_new] =
            by_video.try_emplace(signers[0].video.fingerprint, bundle.name);
        if (!is_new) twins.push_back(fmt::format("{} and {}", first->second, bundle.name));
      }
      std::ranges::for_each(tiers_of(bundle), note);
    });
  }
  if (!twins.empty())
    warnings.push_back(
        fmt::format("{} EAF(s) are of the same video as another, and each is counted; such as {}",
                    twins.size(), twins[0]));
  for (TierRef& tier : known_) set_apart(tier);
}

/// A name must mean the same in every recording, though only some have a person's tier of it.
void Study::set_apart(TierRef& tier) const {
  if (!tier.is_facetiers() || !peoples_names_.contains(folded(tier.name))) return;
  tier.name += "_auto";
  tier.kind.clear();
}

TierChoice Study::choose(const std::string& typed) const {
  if (const TierRefs found = find_tiers(known_, typed); !found.empty()) {
    const std::string key = folded(typed);
    return {typed, found[0]->name, key != folded(found[0]->name) && key != found[0]->kind};
  }
  if (std::ranges::count(signal_names(), typed) > 0)
    throw UsageError("'{0}' is a signal, which --signal {0} measures in the spans of a tier{1}",
                     typed, tier_suggestion(known_, ""));
  throw UsageError("no input has a tier '{}'{}", typed, tier_suggestion(known_, typed));
}

std::vector<TierChoice> Study::other_tiers() const {
  std::set<std::string> seen{folded(measured_.name)};
  std::vector<TierChoice> others;
  for (const TierRef& tier : known_) {
    if (seen.insert(folded(tier.name)).second) others.push_back({tier.name, tier.name});
  }
  return others;
}

std::vector<std::string> Study::signal_names() const {
  const Bundle& first = *std::ranges::find(bundles_, "", &Bundle::fault);
  return signals_in_table(with_suffix(first.last_run->base(), kSignalsEnding));
}

std::vector<TierRef> Study::read_tiers(size_t index) const {
  std::vector<TierRef> tiers = tiers_of(bundles_[index], {}, from_spans_[index]);
  std::erase_if(tiers, [&](const TierRef& tier) {
    return tier.origin == Origin::kPerson && span_names_.contains(folded(tier.name));
  });
  for (TierRef& tier : tiers) set_apart(tier);
  // A table cannot show an empty tier, so a clip with no row for one is neutral there.
  for (const std::string& name :
       from_spans_[index].empty() ? std::set<std::string>() : span_names_) {
    if (find_tiers(tiers, name).empty()) tiers.emplace_back(Tier{name}, "", Origin::kTable);
  }
  return tiers;
}

void Study::for_each(std::span<const std::string> signals, std::span<const TierChoice> others,
                     const Progress& progress, const Visit& visit) {
  std::vector<std::string> lacking;
  for (size_t i = 0; i < bundles_.size(); ++i) {
    Bundle& bundle = bundles_[i];
    const Progress own = step_of(progress, i, bundles_.size());
    own(0);
    SavedSignals saved;
    std::vector<Subject> subjects;
    attempt(bundle, [&] {
      const std::vector<TierRef> tiers = read_tiers(i);
      const TierRefs measured = find_tiers(tiers, measured_.typed);
      if (measured.empty()) return lacking.push_back(bundle.name);
      saved = SavedSignals::read(bundle, signals);
      subjects = find_subjects(bundle, saved, tiers, measured, others, warnings);
    });
    for (size_t k = 0; k < subjects.size(); ++k)
      visit(subjects[k], step_of(own, k, subjects.size()));
  }
  if (!lacking.empty()) {
    warnings.push_back(fmt::format("{} recording(s) have no tier '{}', such as {}", lacking.size(),
                                   measured_.typed, lacking[0]));
  }
}

}  // namespace facetier
