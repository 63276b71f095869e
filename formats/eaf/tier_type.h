#pragma once

#include <map>

#include "core/annotation/declaration.h"
#include "formats/xml/xml.h"

namespace facetier {

/// Starts the names of the types and vocabularies that facetier makes.
inline constexpr std::string_view kOwnPrefix = "facetier-";

/// A linguistic type with its controlled vocabulary.
struct TierType {
  std::string id;
  /// Its tiers need a parent.
  bool dependent = false;
  /// Empty if any value is allowed.
  std::string vocabulary;
  std::string description;
  /// In the vocabulary's first language.
  std::vector<LabelInfo> labels;
  /// The entries' ids by value, from format 2.8 on.
  std::map<std::string, std::string> entry_ids;
  /// By id, an entry's value in each language.
  std::map<std::string, std::vector<std::string>> translations;
  /// The address of an external vocabulary, which is never opened.
  std::string external;

  /// facetier's own type for a kind of tier.
  static TierType own(const TierInfo& tier, std::vector<LabelInfo> labels);
  /// From a document's root.
  static std::optional<TierType> read(const xml::Element& root, const std::string& id);
  static std::map<std::string, TierType> read_all(const xml::Element& root);

  /// Empty if the value has no entry with an id.
  [[nodiscard]] std::string entry_of(const std::string& value) const;
  /// True also where the vocabulary is external, and so cannot be told.
  [[nodiscard]] bool allows(std::string_view value) const;

  /// Adds what a document lacks of this type, and gives the type as the document then has it. Only
  /// facetier's own vocabularies ever gain entries.
  [[nodiscard]] TierType declare_in(const xml::Element& root) const;
};

}  // namespace facetier
