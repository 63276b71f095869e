#pragma once

#include <unordered_set>

#include "formats/eaf/eaf_header.h"
#include "formats/eaf/time_order.h"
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
  /// A person had changed the earlier tier, which stays in place of the new one.
  bool kept = false;
  /// Values that its vocabulary lacks.
  std::vector<std::string> unlisted;
};

/// Puts machine tiers into an ELAN document, and changes nothing that a person made.
///
/// Each machine tier's content is fingerprinted in a property. ELAN keeps that when it saves, while
/// it renumbers slots and reformats the file, so only a real change makes the tier a person's.
class EafEditor {
 public:
  explicit EafEditor(const xml::Document& eaf);

  /// Adds a tier with its type and vocabulary, or replaces the machine tier of that name. If a
  /// person's own tier has the name, "-auto" is added to it.
  TierOutcome put_tier(const NamedTier& tier);

  /// Adds a tier that takes any value, as a person's. Throws a UsageError if its name is taken.
  void add_own_tier(const NamedTier& tier);

  /// The names of all tiers that facetier put there, now or earlier.
  [[nodiscard]] std::vector<std::string> machine_tiers() const;

 private:
  [[nodiscard]] std::optional<xml::Element> find_tier(const std::string& name) const;
  [[nodiscard]] std::string mark(const std::string& name) const;
  [[nodiscard]] std::string place_for(const NamedTier& tier) const;
  [[nodiscard]] bool can_fill(const xml::Element& tier) const;
  [[nodiscard]] std::vector<Event> events_of(const xml::Element& tier) const;
  [[nodiscard]] std::string content_mark(const xml::Element& tier) const;
  [[nodiscard]] bool is_untouched(const xml::Element& tier) const;
  void replace_annotations(const xml::Element& tier, const std::vector<Event>& events,
                           const TierType& type);

  xml::Element root_;
  EafHeader header_;
  TimeOrder slots_;
  std::uint64_t last_annotation_ = 0;
  /// The ids of annotations that other annotations or links depend on.
  std::unordered_set<std::string> referred_to_;
};

}  // namespace facetier
