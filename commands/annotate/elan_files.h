#pragma once

#include "commands/annotate/conventions.h"
#include "commands/annotate/summary.h"
#include "corpus/bundle.h"
#include "corpus/output_set.h"

namespace facetier {

/// An EAF with its curves and its .pfsx. A new one, a copy of a linguist's and the linguist's own
/// all get their tiers in the same way.
struct ElanFiles {
  const Bundle& bundle;
  const Conventions& conventions;
  const Annotated& annotated;
  /// How the annotations were made, as names and values.
  std::span<const std::pair<std::string, std::string>> method;
  InputSummary& summary;

  /// A new EAF, or a copy of the linguist's.
  void add_to(OutputSet& outputs) const;
  /// The linguist's own EAF is changed last, when all that it links is there.
  void write_in_place() const;
};

}  // namespace facetier
