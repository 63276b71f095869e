#pragma once

#include "commands/command.h"
#include "commands/train/training_corpus.h"

namespace facetier {

/// The options that say where labelled recordings are, and whose.
void add_corpus_options(Command& command, CorpusOptions& corpus);

/// What a training reports, and how to use its model in `annotate`.
Report trained(const std::string& text, const std::filesystem::path& model,
               std::string details = "");

}  // namespace facetier
