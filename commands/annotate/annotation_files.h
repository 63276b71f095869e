#pragma once

#include "commands/annotate/conventions.h"
#include "commands/annotate/summary.h"
#include "corpus/documents.h"
#include "corpus/output_set.h"

namespace facetier {

/// How the annotations were made, as names and values.
using Properties = std::vector<std::pair<std::string, std::string>>;

/// Where one document's annotations go: the EAF with its curves and .pfsx, the tables, and any
/// further formats.
struct AnnotationFiles {
  const Document& document;
  const Conventions& conventions;
  std::span<const std::string> formats;
  /// The linguist's own EAF is changed, if there is one.
  bool in_place = false;

  /// Refuses before any work is done if a file holds someone's work, or cannot be changed.
  void require_writable() const;
  /// The set that the files in the output folder belong to.
  [[nodiscard]] OutputSet outputs(const Source& first_video) const;
  /// Adds the files to `outputs` and commits that.
  void write(OutputSet& outputs, const Annotated& annotated, const Properties& properties,
             InputSummary& summary) const;
};

}  // namespace facetier
