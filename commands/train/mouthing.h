#pragma once

#include "analysis/agreement.h"
#include "commands/train/training_corpus.h"

namespace facetier {

struct TrainMouthingOptions {
  CorpusOptions corpus;
  /// The tiers whose labels are the words, or "all". With none, the only tier, or else `mouthing`.
  std::vector<std::string> tiers;
  /// If named, only the videos in this folder are learnt from.
  std::filesystem::path clips;
  /// The methods to choose among, by their `kMethodNames`. With none, all of them.
  std::vector<std::string> methods;
  bool no_sound = false;
  /// None to score without saving.
  std::filesystem::path output;
  AnalysisOptions analysis;
  int threads = 0;

  /// Throws a UsageError that explains what is wrong.
  void check() const;
};

/// Every score is of examples that the scoring model was trained without.
struct TrainMouthingSummary {
  struct MethodScore {
    std::string name;
    /// The share of examples that it names rightly on its own.
    float accuracy = 0;
    bool used = false;
  };
  struct Scores {
    /// In given spans. "" is a span that was left unlabelled.
    Confusion named;
    EventAgreement found;

    [[nodiscard]] double accuracy() const;
  };

  std::vector<std::string> words;
  /// "signers" or "examples".
  std::string left_out;
  std::vector<MethodScore> methods;
  /// The accuracy at sound weights from 0 to 1 in tenths; empty unless there were lips and sound.
  std::vector<float> sound_curve;
  float sound_weight = 0;
  /// Of the model as it is used, and where that is with lips and sound, of its lips alone.
  Scores scores;
  std::optional<Scores> lips_alone;
  std::vector<std::string> notes;

  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::string json() const;
};

TrainMouthingSummary train_mouthing(const TrainMouthingOptions& options,
                                    const Progress& progress = ignore_progress);

}  // namespace facetier
