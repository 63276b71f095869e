#pragma once

#include "commands/annotate/annotate.h"
#include "commands/command.h"

namespace facetier {

/// For callers that take `annotate`'s options, and run its steps themselves.
void add_annotate_options(Command& command, AnnotateOptions& options);

/// Ends a run: clears up after killed ones, writes a corpus's quality files, and says what was
/// done.
Report conclude_run(const AnnotateOptions& options, std::span<const InputSummary> summaries);

}  // namespace facetier
