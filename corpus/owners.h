#pragma once

#include "corpus/bundle.h"

namespace facetier {

// Whose tier it is, for every command. The rule is in docs/own-files.md.

/// The tiers of a bundle's EAF and any `further` ones, each with its owner's place where the bundle
/// says, and interpreted by the settings.
std::vector<TierRef> tiers_of(const Bundle& bundle, const Settings& settings = {},
                              std::span<const TierRef> further = {});

/// Before anything is tracked: those of some tiers that may be about the chosen signers of one
/// camera. Throws a FileError if there are several cameras, and a tier's cannot be told.
TierRefs tiers_for(const Camera& camera, const Bundle& bundle, const TierRefs& tiers);

/// Matches tiers to the signers whose faces are at hand.
class Owners {
 public:
  /// Keeps references to the first two. `everyone` is whether the bundle has no other signers.
  Owners(const Bundle& bundle, std::span<const TierRef> tiers, std::vector<std::string> places,
         bool everyone);

  /// Empty for a tier that is nobody's, and where it cannot be told.
  [[nodiscard]] std::string place_of(const TierRef& tier) const;

  /// By place, the tiers of each chosen signer. One that is nobody's goes to an only signer. A tier
  /// that cannot be given to anyone is a warning, and a FileError if that leaves none.
  std::map<std::string, TierRefs> share_out(const TierRefs& wanted,
                                            std::vector<std::string>& warnings) const;

 private:
  /// As `places_` spells it; empty if that signer is not at hand.
  [[nodiscard]] std::string at_hand(const std::string& place) const;
  [[nodiscard]] std::string guess(const TierRef& tier, bool alone) const;
  [[nodiscard]] bool is_stranger(const TierRef& tier) const;
  [[nodiscard]] bool is_someone_else(const std::string& place) const;
  [[nodiscard]] std::string complaint(const TierRef& tier) const;

  const Bundle& bundle_;
  std::span<const TierRef> tiers_;
  std::vector<std::string> places_;
  bool everyone_;
  /// The participants with annotations of whom nothing says where they are, folded.
  std::set<std::string> strangers_;
};

}  // namespace facetier
