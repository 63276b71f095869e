#pragma once

#include "formats/eaf/eaf_header.h"
#include "formats/eaf/time_order.h"
#include "formats/eaf/traced_tiers.h"
#include "formats/named_tier.h"

namespace facetier {

/// An EAF 3.0 with no tiers.
xml::Document empty_eaf();

/// Like `load_eaf`, but keeps the layout, and refuses a format that could not be written back
/// valid.
xml::Document load_editable_eaf(const std::filesystem::path& file,
                                const xml::Omissions& omissions = {});

/// What became of a tier that was put into a document.
struct TierOutcome {
  /// The name that it has there.
  std::string name;
  /// A person had taken over the earlier tier, which stays in place of the new one.
  bool kept_whole = false;
  /// A person's judgements of single annotations, which all stay.
  size_t judgements = 0;
  /// Values that its vocabulary lacks.
  std::set<std::string> unlisted;
};

/// Puts machine tiers into an ELAN document, and changes nothing that a person made or judged.
class EafEditor {
 public:
  explicit EafEditor(const xml::Document& eaf);

  /// Adds a tier with its type and vocabulary, or renews what nobody has judged in the machine tier
  /// of that name. If a person's own tier has the name, "-auto" is added to it.
  TierOutcome put_tier(const NamedTier& tier);
  /// Adds a tier that takes any value, as a person's. Throws a UsageError if its name is taken.
  void add_own_tier(const NamedTier& tier);

  /// The machine tiers that were there and have not been put since.
  [[nodiscard]] std::vector<std::string> other_machine_tiers() const;

 private:
  [[nodiscard]] std::optional<xml::Element> find_tier(const std::string& name) const;
  [[nodiscard]] std::string place_for(const NamedTier& tier) const;
  [[nodiscard]] bool can_fill(const xml::Element& tier) const;
  [[nodiscard]] TierType set_up(const xml::Element& element, const NamedTier& tier,
                                bool keep_type) const;
  void replace_annotations(const xml::Element& tier, std::span<const Event> earlier,
                           std::span<const Event> fresh, const TierType& type);
  void add_annotation(const xml::Element& wrapper, const Event& event, const TierType& type);

  xml::Element root_;
  EafHeader header_;
  TimeOrder slots_;
  std::uint64_t last_annotation_ = 0;
  /// By name.
  std::map<std::string, TracedTier> machine_tiers_;
};

}  // namespace facetier
