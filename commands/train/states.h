#pragma once

#include "analysis/agreement.h"
#include "commands/train/training_corpus.h"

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
  /// None to score without saving.
  std::filesystem::path output;
  AnalysisOptions analysis;
  int threads = 0;
};

/// Agreement with the labels, frame by frame, on one tier.
struct TierTraining {
  std::string tier;
  std::vector<std::string> signals;
  /// What was left out in turn: "signers", or with only one, "stretches of the recording".
  std::string left_out;
  /// With the models that are in use now. Empty for a new tier.
  Confusion before;
  /// With models that were trained without the frames they are scored on.
  Confusion after;
};

struct TrainStatesSummary {
  std::vector<TierTraining> tiers;
  /// Tiers whose frames show fewer than two states.
  std::vector<std::string> skipped;

  [[nodiscard]] std::string text() const;
};

TrainStatesSummary train_states(const TrainStatesOptions& options,
                                const Progress& progress = ignore_progress);

}  // namespace facetier
