#pragma once

#include <filesystem>

#include "core/timeline/tier.h"
#include "formats/settings/settings.h"
#include "formats/xml/xml.h"

namespace facetier {

/// A tier of a user's file, with what it is and whom it is about.
struct TierRef {
  enum class Origin : std::uint8_t {
    kPerson,
    /// From a table or a TextGrid.
    kTable,
    /// From a table of single frames, whose numbers are its events' starts.
    kFrames,
    /// facetier's, and nobody has judged any of it.
    kMachine,
    kCorrected,
  };

  TierRef(Tier tier, std::string participant, Origin from);

  [[nodiscard]] bool is_facetiers() const { return origin >= Origin::kMachine; }
  /// Takes someone for its owner if its id starts or ends with their name.
  void claim_for(const std::string& person);

  /// As in the file, and the same without its owner: "brows" for brows@S1.
  std::string id;
  std::string name;
  /// Its participant, or else what follows the "@"; may be empty.
  std::string owner;
  /// The owner's place, where the bundle says; may be empty.
  std::string place;
  Origin origin;
  /// facetier's own id for it, whatever a project calls it; may be empty.
  std::string kind;
  /// facetier's own labels by the project's.
  std::map<std::string, std::string> meanings;
  /// Of a machine tier, the fingerprint and offset of its video, where they were recorded.
  std::string source;
  Milliseconds source_origin = 0;
  /// In annotation time. They may overlap.
  std::vector<Event> events;
};

using TierRefs = std::vector<const TierRef*>;

std::vector<TierRef> read_tier_refs(const xml::Document& eaf);

/// Tells people's tiers their kind and their labels' meanings: by the settings, or by a machine
/// tier of the same name.
void interpret(std::span<TierRef> tiers, const Settings& settings);

/// The tiers that a user means: each signer's with that name, the project's or facetier's; or the
/// one with that id; or NAME@SIGNER by the signer's name or place. Case counts only where it must.
/// A person's tiers go before facetier's, which are then NAME_auto.
TierRefs find_tiers(std::span<const TierRef> tiers, const std::string& typed);

/// The same, but throws a FileError that lists the choices if there is none.
TierRefs require_tiers(std::span<const TierRef> tiers, const std::string& typed,
                       const std::filesystem::path& file);

/// "; did you mean 'x'?", from the tiers' ids and names.
std::string tier_suggestion(std::span<const TierRef> tiers, const std::string& typed);

/// The events of several tiers in order, and later by `shift`.
std::vector<Event> events_of(const TierRefs& tiers, Milliseconds shift = 0);

/// The spans of those that `is_chosen`.
std::vector<TimeSpan> chosen_spans(std::span<const Event> events,
                                   std::span<const std::string> values = {});

}  // namespace facetier
