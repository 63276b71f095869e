#pragma once

#include "commands/annotate/annotation_files.h"

namespace facetier {

/// An EAF with its curves and its .pfsx. A new one, a copy of a linguist's and the linguist's own
/// all get their tiers in the same way.
struct ElanFiles {
  const Document& document;
  const Conventions& conventions;
  const Annotated& annotated;
  const Properties& properties;
  InputSummary& summary;

  /// A new EAF, or a copy of the linguist's.
  void add_to(OutputSet& outputs) const;
  /// The linguist's own EAF is changed last, when all that it links is there.
  void write_in_place() const;
};

}  // namespace facetier
