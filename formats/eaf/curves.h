#pragma once

#include <span>

#include "core/annotation/annotations.h"
#include "core/base/files.h"
#include "formats/xml/xml.h"

namespace facetier {

/// A name for the lists that ELAN splits at white space.
std::string elan_word(std::string name);

/// Writes signals as ELAN's TIMESERIES XML, each named as in `SignerAnnotations::qualified`. The
/// signers share a timeline. Frames before time 0 are left out.
///
/// ELAN can also link a CSV, with units and colours, but it does not read that file's set-up if
/// the path holds a non-ASCII character, a % or a #.
void write_curves(PendingFile& file, std::span<const SignerAnnotations> signers,
                  std::span<const std::string> signals);

/// A .pfsx with no settings.
xml::Document empty_preferences();

/// What ELAN shows when it first opens a document. Its window has room for a few of each.
struct FirstView {
  /// From the top down.
  std::vector<std::string> curves;
  std::vector<std::string> tiers;

  /// Gives the curves panels in a .pfsx, above those that are there, and puts the tiers first
  /// unless the user has an order. False if any of the curves has a panel, and so all is left as it
  /// is.
  [[nodiscard]] bool add_to(const xml::Document& preferences) const;
};

}  // namespace facetier
