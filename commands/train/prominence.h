#pragma once

#include "analysis/prominence_training.h"
#include "commands/train/training_corpus.h"

namespace facetier {

struct TrainProminenceOptions {
  CorpusOptions corpus;
  std::string tier;
  /// The labels of each kind, compared without case, spaces, hyphens or underscores. By default
  /// "focal" and "non-focal".
  std::vector<std::string> focal;
  std::vector<std::string> non_focal;
  /// The tier whose labels name the positions. Without it, a position is a span's number in its
  /// recording.
  std::string position_tier;
  /// None to save no model.
  std::filesystem::path output;
  /// An SVG; by default beside the model, with its name.
  std::filesystem::path plot;
  AnalysisOptions analysis;
  /// 0 for one on each core.
  int threads = 0;

  /// Throws a UsageError that explains what is wrong.
  void check() const;
};

struct TrainProminenceSummary {
  ProminenceTraining training;
  std::vector<std::string> warnings;
  std::vector<std::filesystem::path> files;

  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::string json() const;
};

/// Learns how focus changes the movements of the lips through a word.
TrainProminenceSummary train_prominence(const TrainProminenceOptions& options,
                                        const Progress& progress = ignore_progress);

}  // namespace facetier
