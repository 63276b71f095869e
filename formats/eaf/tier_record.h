#pragma once

#include <optional>

#include "core/timeline/provenance.h"

namespace facetier {

/// Starts the name of the property that holds a machine tier's record.
inline constexpr std::string_view kRecordProperty = "facetier.tier.";

/// What an EAF remembers of a machine tier (see docs/formats.md). It lies in a property, which ELAN
/// keeps when it saves, and it names no slot or annotation, since ELAN renumbers those.
struct TierRecord {
  struct Word {
    std::string value;
    /// facetier's own label for it.
    std::string meaning;
    /// Of its entry in the vocabulary; may be empty.
    std::string entry;
  };

  /// facetier's own id for the tier, and the signer's place.
  std::string kind;
  std::string place;
  /// The linked video's name, fingerprint and offset. Empty in a record of version 1.
  std::string video;
  std::string source;
  Milliseconds origin = 0;
  std::vector<Word> words;
  /// As facetier left them: the tier's ANNOTATOR, and a fingerprint of its other attributes.
  std::string annotator;
  std::string setup;
  TierHistory history;

  /// None unless it is sound, and of version 2.
  static std::optional<TierRecord> parse(std::string_view text);
  [[nodiscard]] std::string text() const;
};

}  // namespace facetier
