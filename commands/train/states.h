#pragma once

#include "analysis/agreement.h"
#include "commands/command.h"
#include "commands/train/labels.h"
#include "corpus/analyser.h"

namespace facetier {

struct TrainStatesOptions {
  CorpusOptions corpus;
  /// The tiers to learn: facetier's name and the corpus's. A name that facetier does not have makes
  /// a new tier. With none, the corpus's tiers that are named like facetier's are learnt.
  std::vector<std::pair<std::string, std::string>> tiers;
  /// The corpus's labels and facetier's. "" makes a label neutral, and "unknown" leaves it out.
  std::map<std::string, std::string> labels;
  /// The signals to learn from. With none, a tier's usual ones, or for a new tier those of
  /// whichever part of the face does best.
  std::vector<std::string> signals;
  /// "linear" or "rbf". If empty, a new tier gets the better one, and any other is linear.
  std::string kernel;
  /// None to score without saving.
  std::filesystem::path output;
  AnalysisOptions analysis;
  int threads = 0;
};

/// Its details have each tier's confusion table, with the frames' signers left out in turn.
Report train_states(const TrainStatesOptions& options, const Progress& progress = ignore_progress);

}  // namespace facetier
