#include "corpus/owners.h"

#include <fmt/ranges.h>

#include "core/base/error.h"
#include "core/base/text.h"
#include "formats/eaf/eaf_reader.h"

namespace facetier {

std::vector<TierRef> tiers_of(const Bundle& bundle, const Settings& settings,
                              std::span<const TierRef> further) {
  std::vector<TierRef> tiers;
  if (bundle.kept_tiers) tiers = *bundle.kept_tiers;
  else if (bundle.has_eaf) tiers = read_tier_refs(load_eaf(bundle.file));
  tiers.insert(tiers.end(), further.begin(), further.end());

  std::map<std::string, std::string> places = bundle.places;
  for (const TierRef& tier : tiers) {
    // Whoever gives a machine tier a participant says who that signer is.
    const size_t at = tier.id.find('@', 1);
    const std::string place = !tier.place.empty() || at == std::string::npos
                                  ? tier.place
                                  : bundle.place_of(tier.id.substr(at + 1));
    if (tier.is_facetiers() && !place.empty() && !is_numbered_signer(tier.owner))
      places.emplace(folded(tier.owner), place);
  }
  for (TierRef& tier : tiers) {
    for (const auto& [place, name] : bundle.names) {
      if (tier.owner.empty()) tier.claim_for(name);
    }
    if (!tier.place.empty() || tier.owner.empty()) continue;
    const auto known = places.find(folded(tier.owner));
    tier.place = known != places.end() ? known->second : bundle.place_of(tier.owner);
    if (const size_t at = tier.id.find('@', 1); tier.place.empty() && at != std::string::npos)
      tier.place = bundle.place_of(tier.id.substr(at + 1));
  }
  interpret(tiers, settings);
  return tiers;
}

TierRefs tiers_for(const Camera& camera, const Bundle& bundle, const TierRefs& tiers) {
  TierRefs own;
  for (const TierRef* tier : tiers) {
    if (!tier->place.empty()) {
      if (camera.shows(tier->place) && (bundle.signer.empty() || bundle.signer == tier->place))
        own.push_back(tier);
      continue;
    }
    const bool named = !bundle.names_are_ids && bundle.names.contains(camera.place(0, 1));
    const bool vouched = bundle.chosen && bundle.cameras.size() == 1 && tiers.size() == 1 && !named;
    if (tier->owner.empty() || bundle.linked.size() == 1 || vouched) {
      own.push_back(tier);
    } else if (!tier->events.empty() && !named) {
      std::vector<std::string> choices;
      choices.reserve(bundle.linked.size());
      for (const Camera& one : bundle.linked)
        choices.push_back(fmt::format("\"S{}={}\" for {}", one.number, tier->owner, one.name));
      throw FileError(bundle.file,
                      "does not say which video shows {}, whose tier '{}' is; add --participant {}",
                      tier->owner, tier->id, fmt::join(choices, " or "));
    }
  }
  return own;
}

Owners::Owners(const Bundle& bundle, std::span<const TierRef> tiers,
               std::vector<std::string> places, bool everyone)
    : bundle_(bundle), tiers_(tiers), places_(std::move(places)), everyone_(everyone) {
  for (const TierRef& tier : tiers) {
    if (is_stranger(tier) && !tier.events.empty()) strangers_.insert(folded(tier.owner));
  }
}

std::string Owners::at_hand(const std::string& place) const {
  for (const std::string& one : place.empty() ? std::vector<std::string>() : places_) {
    const std::string name = bundle_.name_at(one, places_.size() == 1);
    if (folded(one) == folded(place) ||
        (!is_numbered_signer(place) && folded(name) == folded(place)))
      return one;
  }
  return "";
}

bool Owners::is_stranger(const TierRef& tier) const {
  if (tier.owner.empty() || tier.is_facetiers()) return false;
  if (!at_hand(tier.place.empty() ? tier.owner : tier.place).empty()) return false;
  // A corpus may call someone S7 who is the only one in this recording.
  return !is_numbered_signer(tier.place) || (everyone_ && folded(tier.owner) == folded(tier.place));
}

/// Whether a signer is known to be a certain participant, and so is no other.
bool Owners::is_someone_else(const std::string& place) const {
  if (!bundle_.names_are_ids && bundle_.name_at(place, places_.size() == 1) != place) return true;
  return std::ranges::any_of(tiers_, [&](const TierRef& tier) {
    return !tier.is_facetiers() && !tier.owner.empty() && folded(tier.owner) != folded(place) &&
           at_hand(tier.place.empty() ? tier.owner : tier.place) == place;
  });
}

std::string Owners::place_of(const TierRef& tier) const {
  if (!is_stranger(tier)) return at_hand(tier.place.empty() ? tier.owner : tier.place);
  return strangers_.size() <= 1 ? guess(tier, false) : "";
}

/// The signer that a stranger can only be. `alone` is whether the user asked for this tier alone.
std::string Owners::guess(const TierRef& tier, bool alone) const {
  const std::string only = places_.size() == 1 ? places_[0] : "";
  std::string place = bundle_.signer.empty() ? only : at_hand(bundle_.signer);
  if (place.empty() || is_someone_else(place)) return "";
  if (alone && bundle_.chosen) return place;
  // Whoever has a tier of the same name is someone else, and may be the one in the picture.
  const bool has_rival = std::ranges::any_of(tiers_, [&](const TierRef& other) {
    return !other.is_facetiers() && !other.events.empty() && !other.owner.empty() &&
           folded(other.owner) != folded(tier.owner) && folded(other.name) == folded(tier.name);
  });
  return everyone_ && !has_rival ? only : "";
}

std::string Owners::complaint(const TierRef& tier) const {
  std::vector<std::string> names;
  names.reserve(places_.size());
  for (const std::string& place : places_) names.push_back(bundle_.name_at(place, false));
  if (tier.owner.empty()) {
    return fmt::format("tier '{}' has no participant, and the signers are {}; choose with --signer",
                       tier.id, fmt::join(names, ", "));
  }
  std::vector<std::string> choices;
  choices.reserve(places_.size());
  for (const std::string& place : places_)
    choices.push_back(fmt::format("\"{}={}\"", place, tier.owner));
  return fmt::format("tier '{}' is of {}, and the signals are of {}; {}", tier.id, tier.owner,
                     fmt::join(names, ", "),
                     is_stranger(tier)
                         ? fmt::format("if {} is in the picture, add --participant {}", tier.owner,
                                       fmt::join(choices, " or "))
                         : "annotate the video that shows them");
}

std::map<std::string, TierRefs> Owners::share_out(const TierRefs& wanted,
                                                  std::vector<std::string>& warnings) const {
  const std::string chosen = at_hand(bundle_.signer);
  if (!bundle_.signer.empty() && chosen.empty()) return {};
  const auto filled = std::ranges::count_if(wanted, [](auto* one) { return !one->events.empty(); });
  std::map<std::string, TierRefs> shares;
  std::vector<std::string> faults;
  for (const TierRef* tier : wanted) {
    std::string place = place_of(*tier);
    if (tier->owner.empty()) place = chosen.empty() && places_.size() == 1 ? places_[0] : chosen;
    if (place.empty() && is_stranger(*tier) && !tier->events.empty()) {
      place = guess(*tier, filled == 1);
      if (!place.empty() && !bundle_.chosen)
        warnings.push_back(
            fmt::format("{} has several participants, and {} was taken for the signer",
                        bundle_.name, tier->owner));
    }
    if (!place.empty() && (chosen.empty() || place == chosen)) shares[place].push_back(tier);
    else if (place.empty() && !tier->events.empty()) faults.push_back(complaint(*tier));
  }
  if (!faults.empty() && std::cmp_equal(faults.size(), filled))
    throw FileError(bundle_.file, "{}", faults[0]);
  for (const std::string& fault : faults)
    warnings.push_back(fmt::format("left out of {}: {}", bundle_.name, fault));
  return shares;
}

}  // namespace facetier
