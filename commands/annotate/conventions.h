#pragma once

#include "commands/annotate/annotated.h"
#include "corpus/analyser.h"

namespace facetier {

/// Which tiers a project wants, what it calls things, and the types that its template has for them.
/// Several threads may use it at once.
class Conventions {
 public:
  /// `only` overrules the settings' choice of tiers. Throws a UsageError if a name is unknown, or
  /// if the template cannot take the tiers or their labels.
  Conventions(const Analyser& analyser, std::vector<std::string> only,
              std::filesystem::path template_file);

  /// The template as a document without media, or else an empty one.
  [[nodiscard]] xml::Document new_document() const;
  /// The chosen tiers.
  [[nodiscard]] const std::vector<TierInfo>& tiers() const { return tiers_; }

  /// Renames the signers' tiers and labels, records those names, and fills in `all.tiers`.
  void name_tiers(Annotated& all, std::vector<std::string>& warnings) const;

 private:
  void read_template();
  /// The template's type for a tier of that name; none if it has neither tier nor type for it.
  [[nodiscard]] const TierType* template_type(const TierInfo& tier, const std::string& name) const;
  void require_fit(const TierInfo& tier, const TierType& type) const;
  [[nodiscard]] NamedTier name_tier(const TierInfo& tier, const std::string& signer,
                                    bool alone) const;

  Settings settings_;
  std::filesystem::path template_file_;
  std::vector<TierInfo> tiers_;
  /// The template's types, by the name of a tier and by their own.
  std::map<std::string, TierType> template_tiers_;
  std::map<std::string, TierType> template_types_;
};

}  // namespace facetier
