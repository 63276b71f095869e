#pragma once

#include "analysis/agreement.h"
#include "models/score_fusion.h"
#include "mouthing/mouthing_model.h"
#include "mouthing/word_corpus.h"

namespace facetier {

/// A model of a whole corpus, and others that are tried on the parts that they were trained
/// without. None has any weighting yet.
class WordTrials {
 public:
  /// With `by_signer`, a part is some signers, and otherwise some stretches.
  WordTrials(const WordCorpus& corpus, Methods methods, bool by_signer, const Progress& progress);

  [[nodiscard]] const MouthingModel& model() const { return models_.back(); }
  /// By method, for each example in the corpus's order.
  [[nodiscard]] const HeldOutScores& held_out() const { return held_out_; }

  struct Outcome {
    Weighting weighting;
    /// In given spans. "" is a span that was left unlabelled.
    Confusion named;
    EventAgreement found;
  };
  /// Tunes what a weighting with these weights demands of a word, and scores it.
  [[nodiscard]] Outcome try_out(Weighting weighting, const Progress& progress) const;

 private:
  [[nodiscard]] float best_word_cost(const Eigen::VectorXf& searching,
                                     const Progress& progress) const;
  [[nodiscard]] std::vector<Event> events_of(std::span<const WordSpan> words) const;
  [[nodiscard]] std::vector<std::vector<WordMatch>> search(const Weighting& weighting,
                                                           const Progress& progress) const;
  [[nodiscard]] EventAgreement agreement(std::span<const std::vector<WordMatch>> found,
                                         float least_fit) const;

  const WordCorpus& corpus_;
  /// For each stretch.
  std::vector<int> folds_;
  /// The stretches in which words can be searched for.
  std::vector<size_t> searched_;
  /// One for each fold, then the whole corpus's.
  std::vector<MouthingModel> models_;
  HeldOutScores held_out_;
};

}  // namespace facetier
