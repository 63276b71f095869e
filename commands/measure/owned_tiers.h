#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>

#include "core/timeline/tier.h"
#include "core/timeline/tier_names.h"
#include "formats/xml/xml.h"

namespace facetier {

/// A tier, and whom it is about.
struct OwnedTier {
  enum class Origin { kPerson, kFacetier, kSpanFile };

  OwnedTier(Tier whole, std::string participant, Origin from);

  Tier tier;
  /// Without the signer: "brows" for brows@S1.
  std::string name;
  /// What follows the "@"; may be empty.
  std::string suffix;
  /// Its participant, or else its suffix.
  std::string owner;
  Origin origin;
};

std::vector<OwnedTier> read_owned_tiers(const xml::Document& document);

/// Which signer of one recording each tier is about.
class Ownership {
 public:
  /// `participants` gives the participant that a signer is. Where there is one signer, the one
  /// other participant of the `measured` tiers, or else of `all`, is taken to be that signer.
  Ownership(std::span<const std::string> signers,
            const std::map<std::string, std::string>& participants,
            std::span<const OwnedTier* const> measured, std::span<const OwnedTier> all);

  /// None for a tier with no owner, or with one who is not among the signers.
  [[nodiscard]] std::optional<size_t> signer_of(const OwnedTier& tier) const;

 private:
  bool adopt(std::span<const OwnedTier* const> tiers);

  /// By name in lower case.
  std::map<std::string, size_t> signers_;
};

}  // namespace facetier
