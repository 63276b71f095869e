#pragma once

#include "analysis/agreement.h"
#include "commands/train/labelled_signers.h"
#include "core/training/state_training.h"

namespace facetier {

/// One tier's labelled frames throughout a corpus, for learning and for scoring.
class TierTrainer {
 public:
  /// `theirs` is the tier's name in the corpus. If `tier` declares labels, any other is a
  /// UsageError.
  TierTrainer(std::span<const LabelledSigner> corpus, TierInfo tier, const std::string& theirs,
              const std::map<std::string, std::string>& label_names);

  [[nodiscard]] const TierInfo& tier() const { return tier_; }
  [[nodiscard]] const std::vector<std::string>& labels() const { return labels_; }
  [[nodiscard]] bool has_several_signers() const { return several_signers_; }
  /// Whether any of its recordings gives this signal.
  [[nodiscard]] bool has_signal(const std::string& id) const;

  /// A model from all the frames; none if they hold fewer than two states.
  [[nodiscard]] std::optional<StateModel> learn(const StateRecipe& recipe) const;

  /// How the tier that `annotator` makes with these models agrees with the labels.
  [[nodiscard]] Confusion score(const AnnotatorSet::Entry& annotator,
                                const StateModels& models) const;
  /// The same, with each part of the corpus scored by a model that was learnt from the others.
  [[nodiscard]] Confusion cross_validate(const AnnotatorSet::Entry& annotator,
                                         const StateRecipe& recipe) const;

 private:
  [[nodiscard]] std::optional<StateModel> learn_from(std::span<const LabelledFrames* const> parts,
                                                     const StateRecipe& recipe) const;
  void score_part(size_t part, const AnnotatorSet::Entry& annotator, const StateModels& models,
                  Confusion& confusion) const;
  [[nodiscard]] std::string state_of(const std::string& label) const;
  void split_into_stretches();

  TierInfo tier_;
  std::vector<std::string> labels_;
  bool several_signers_ = true;
  std::vector<LabelledFrames> parts_;
  /// For each part.
  std::vector<const LabelledSigner*> entries_;
};

}  // namespace facetier
