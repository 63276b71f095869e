#include "commands/measure/owned_tiers.h"

#include <algorithm>
#include <set>

#include "core/base/text.h"
#include "formats/eaf/eaf_reader.h"

namespace facetier {
namespace {

/// "Anna gloss" and "gloss_Anna" give "gloss".
std::string without_owner(const std::string& id, const std::string& owner) {
  constexpr std::string_view kJoints = " _-.:";
  if (owner.empty() || id.size() < owner.size() + 2) return id;
  const size_t rest = id.size() - owner.size() - 1;
  if (id.ends_with(owner) && kJoints.find(id[rest]) != std::string_view::npos)
    return id.substr(0, rest);
  if (id.starts_with(owner) && kJoints.find(id[owner.size()]) != std::string_view::npos)
    return id.substr(owner.size() + 1);
  return id;
}

}  // namespace

OwnedTier::OwnedTier(Tier whole, std::string participant, Origin from)
    : tier(std::move(whole)),
      suffix(signer_in(tier.id)),
      owner(std::move(participant)),
      origin(from) {
  name = suffix.empty() ? without_owner(tier.id, owner)
                        : tier.id.substr(0, tier.id.size() - suffix.size() - 1);
  if (owner.empty()) owner = suffix;
}

std::vector<OwnedTier> read_owned_tiers(const xml::Document& document) {
  std::map<std::string, xml::Element> elements;
  for (const xml::Element& element : document.root().children("TIER"))
    elements.emplace(element.attribute("TIER_ID"), element);
  std::vector<OwnedTier> tiers;
  for (Tier& tier : read_tiers(document)) {
    const xml::Element& element = elements.at(tier.id);
    const bool ours = element.attribute("ANNOTATOR").starts_with("facetier ") ||
                      element.attribute("LINGUISTIC_TYPE_REF").starts_with("facetier-");
    for (Event& event : tier.events) {
      event.span.end = std::max(event.span.start, event.span.end);
      event.value = std::string(trimmed(event.value));
    }
    tiers.emplace_back(std::move(tier), std::string(trimmed(element.attribute("PARTICIPANT"))),
                       ours ? OwnedTier::Origin::kFacetier : OwnedTier::Origin::kPerson);
  }
  return tiers;
}

Ownership::Ownership(std::span<const std::string> signers,
                     const std::map<std::string, std::string>& participants,
                     std::span<const OwnedTier* const> measured, std::span<const OwnedTier> all) {
  for (size_t i = 0; i < signers.size(); ++i) signers_[lower_case(signers[i])] = i;
  bool told = false;
  for (const auto& [signer, participant] : participants) {
    const auto found = signers_.find(lower_case(signer));
    if (found != signers_.end()) signers_[lower_case(participant)] = found->second;
    told |= found != signers_.end();
  }
  if (signers.size() > 1 || told || adopt(measured)) return;
  std::vector<const OwnedTier*> tiers;
  for (const OwnedTier& tier : all) tiers.push_back(&tier);
  adopt(tiers);
}

bool Ownership::adopt(std::span<const OwnedTier* const> tiers) {
  std::set<std::string> names_of_signer;
  for (const OwnedTier* tier : tiers) {
    if (signer_of(*tier)) names_of_signer.insert(tier->name);
  }
  std::set<std::string> strangers;
  for (const OwnedTier* tier : tiers) {
    if (tier->owner.empty() || tier->origin == OwnedTier::Origin::kFacetier || signer_of(*tier))
      continue;
    // Whoever has a tier of the same name as the signer's is someone else.
    if (names_of_signer.contains(tier->name)) return false;
    strangers.insert(lower_case(tier->owner));
  }
  if (strangers.size() == 1) signers_[*strangers.begin()] = 0;
  return strangers.size() == 1;
}

std::optional<size_t> Ownership::signer_of(const OwnedTier& tier) const {
  for (const std::string& name : {tier.owner, tier.suffix}) {
    const auto found = signers_.find(lower_case(name));
    if (!name.empty() && found != signers_.end()) return found->second;
  }
  return std::nullopt;
}

}  // namespace facetier
