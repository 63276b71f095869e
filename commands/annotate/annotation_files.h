#pragma once

#include "commands/annotate/annotate.h"
#include "commands/annotate/elan_files.h"

namespace facetier {

// Where one bundle's annotations go: the EAF with its curves and .pfsx, the tables, and any further
// formats.

/// Refuses before any work is done if a file holds someone's work, or cannot be changed.
void require_writable(const Ledger& ledger, const Bundle& bundle, const AnnotateOptions& options);

/// Adds the files to `outputs` and commits that.
void write_annotations(const ElanFiles& elan, const AnnotateOptions& options, OutputSet& outputs);

}  // namespace facetier
