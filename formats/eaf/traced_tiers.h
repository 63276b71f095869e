#pragma once

#include <map>

#include "formats/eaf/tier_record.h"
#include "formats/xml/xml.h"

namespace facetier {

/// A tier of an EAF, with the provenance of each annotation.
struct TracedTier {
  std::string id;
  /// Its own, or else its parent's.
  std::string participant;
  std::vector<Event> events;
  /// facetier's own label for each word of its vocabulary that it knows.
  std::map<std::string, std::string> meanings;

  /// facetier made it, perhaps under another name.
  bool from_facetier = false;
  /// Its history is in the time of the annotations. Of a person's tier, at most the kind is known.
  TierRecord record;
  /// The proposals that a person has deleted or changed.
  std::vector<Event> rejected;
  /// A person has made the whole tier theirs, or it cannot be told which annotations they judged.
  bool taken_over = false;

  /// The annotations that a person has accepted, changed, added or deleted.
  [[nodiscard]] size_t judgements() const;
};

std::vector<TracedTier> read_traced_tiers(const xml::Document& eaf);

/// As `TierRecord::setup`.
std::string setup_of(const xml::Element& tier);

}  // namespace facetier
