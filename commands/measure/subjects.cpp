#include "commands/measure/subjects.h"

#include <fmt/ranges.h>

#include "core/base/error.h"
#include "core/base/text.h"

namespace facetier {
namespace {

using Tiers = std::vector<const OwnedTier*>;

/// It keeps the number of overlaps in step with the number of annotations.
constexpr size_t kDeepestOverlap = 100;

std::vector<Event> merged(const Tiers& tiers, const StudyFile& file) {
  std::vector<Event> events;
  for (const OwnedTier* tier : tiers)
    events.insert(events.end(), tier->tier.events.begin(), tier->tier.events.end());
  if (tiers.size() > 1) sort_by_start(events);
  if (deepest_overlap(events) > kDeepestOverlap) {
    throw FileError(file.eaf,
                    "tier '{}' has more than the limit of {} annotations at one time; a table for "
                    "several recordings needs a column 'clip'",
                    tiers[0]->name, kDeepestOverlap);
  }
  return events;
}

std::string unclaimed(const OwnedTier& tier, std::span<const std::string> signers) {
  if (tier.owner.empty()) {
    return fmt::format("tier '{}' has no participant, and the signers are {}; choose with --signer",
                       tier.tier.id, fmt::join(signers, ", "));
  }
  return fmt::format(
      "tier '{0}' is of {1}, and the signals are of {2}; if that is one person, add --participant "
      "\"{3}={1}\"",
      tier.tier.id, tier.owner, fmt::join(signers, ", "), signers[0]);
}

/// A table may know who it is that annotate only numbered.
std::string name_of(const SignerAnnotations& signer, const Tiers& spans) {
  for (const OwnedTier* tier : spans) {
    if (is_numbered_signer(signer.name) && tier->origin == OwnedTier::Origin::kSpanFile &&
        !tier->owner.empty())
      return tier->owner;
  }
  return signer.name;
}

}  // namespace

std::vector<Subject> find_subjects(const LoadedRecording& recording, const TierChoice& measured,
                                   std::span<const TierChoice> others, const StudyOptions& options,
                                   std::vector<std::string>& warnings) {
  std::vector<std::string> names;
  std::optional<size_t> chosen;
  for (const SignerAnnotations& signer : recording.signers) {
    if (lower_case(signer.name) == lower_case(options.signer)) chosen = names.size();
    names.push_back(signer.name);
  }
  if (!options.signer.empty() && !chosen) return {};
  const auto covered_by = [&](const TierChoice& choice) {
    Tiers tiers;
    for (const OwnedTier& tier : recording.tiers) {
      if (choice.covers(tier)) tiers.push_back(&tier);
    }
    return tiers;
  };
  Tiers tiers = covered_by(measured);
  std::erase_if(tiers, [](const OwnedTier* tier) { return tier->tier.events.empty(); });
  const Ownership ownership(names, options.participants, tiers, recording.tiers);

  std::map<size_t, Tiers> by_signer;
  std::vector<std::string> faults;
  for (const OwnedTier* tier : tiers) {
    std::optional<size_t> signer = ownership.signer_of(*tier);
    if (!signer && names.size() == 1 && tier->owner.empty()) signer = 0;
    if (!signer && (tier->owner.empty() || tiers.size() == 1)) signer = chosen;
    if (!signer) faults.push_back(unclaimed(*tier, names));
    else if (!chosen || signer == chosen) by_signer[*signer].push_back(tier);
  }
  if (!faults.empty() && faults.size() == tiers.size())
    throw FileError(recording.file.eaf, "{}", faults[0]);
  for (const std::string& fault : faults)
    warnings.push_back(fmt::format("left out of {}: {}", recording.file.name, fault));

  std::vector<Subject> subjects;
  for (const auto& [signer, own] : by_signer) {
    const SignerAnnotations& signals = recording.signers[signer];
    Subject subject{recording.file, name_of(signals, own), signals, merged(own, recording.file)};
    for (const TierChoice& choice : others) {
      Tiers beside = covered_by(choice);
      // A tier that is named in full may be another person's.
      std::erase_if(beside, [&, signer = signer, owner = own[0]->owner](const OwnedTier* tier) {
        return choice.id.empty() && !tier->owner.empty() && tier->owner != owner &&
               ownership.signer_of(*tier) != signer;
      });
      subject.others.emplace_back();
      if (!beside.empty()) subject.others.back().emplace(merged(beside, recording.file));
    }
    subjects.push_back(std::move(subject));
  }
  return subjects;
}

}  // namespace facetier
