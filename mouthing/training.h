#pragma once

#include <optional>

#include "analysis/agreement.h"
#include "mouthing/word_corpus.h"

namespace facetier {

/// A trained model. Every score is of examples that the scoring model was trained without.
struct MouthingTraining {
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

  MouthingModel model;
  /// Whether signers were left out in turn, or else examples.
  bool by_signer = false;
  std::vector<MethodScore> methods;
  /// The accuracy at sound weights from 0 to 1 in tenths; empty unless there were lips and sound.
  std::vector<float> sound_curve;
  /// Of the model as it is used, and where that is with lips and sound, of its lips alone.
  Scores scores;
  std::optional<Scores> lips_alone;
  std::vector<std::string> notes;
};

struct MouthingRecipe {
  /// The methods to choose among.
  Methods allowed;
  /// Examples without sound are then a FileError, and do not just rule sound out.
  bool needs_sound = false;
  /// The sources' `person` numbers tell signers apart.
  bool knows_signers = false;
  bool mirrored = false;
};

MouthingTraining train_mouthing_model(std::span<const WordSource> sources, MouthingRecipe recipe,
                                      const Progress& progress);

}  // namespace facetier
