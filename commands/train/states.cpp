#include "commands/train/states.h"

#include <fmt/ranges.h>

#include <set>

#include "commands/report_text.h"
#include "commands/train/tier_trainer.h"
#include "core/annotation/learned_annotator.h"
#include "core/base/error.h"
#include "core/base/jobs.h"
#include "core/base/text.h"
#include "corpus/output_set.h"

namespace facetier {
namespace {

using Signals = std::vector<std::string>;

class StatesRun {
 public:
  StatesRun(const TrainStatesOptions& options, const Progress& progress)
      : options_(options), analyser_(options.analysis) {
    Signals known;
    for (const SignalInfo& signal : analyser_.annotators().signals()) {
      known.push_back(signal.id);
      if (signal.from_pixels) pixel_signals_.insert(signal.id);
    }
    for (const std::string& id : options.signals) {
      if (std::ranges::count(known, id) == 0)
        throw UsageError("there is no signal '{}'{}", id, suggestion(id, known));
    }
    corpus_ = load_corpus(options.corpus, analyser_, progress);
  }

  [[nodiscard]] std::vector<std::pair<std::string, std::string>> tiers_to_learn() const {
    std::set<std::string> present;
    for (const CorpusEntry& entry : corpus_) {
      for (const Tier& tier : entry.clip.tiers) present.insert(tier.id);
      for (const auto& [id, frames] : entry.clip.frames) present.insert(id);
    }
    const Signals names(present.begin(), present.end());
    for (const auto& [ours, theirs] : options_.tiers) {
      if (!present.contains(theirs))
        throw UsageError("the labels have no tier '{}'{}", theirs, suggestion(theirs, names));
    }
    auto tiers = options_.tiers;
    for (const TierInfo& tier : analyser_.annotators().tiers()) {
      if (options_.tiers.empty() && !tier.features.empty() && present.contains(tier.id))
        tiers.emplace_back(tier.id, tier.id);
    }
    if (tiers.empty())
      throw UsageError("no tier is named like one that can be learnt, so choose with --tier{}",
                       suggestion("", names));
    return tiers;
  }

  /// Adds the tier's models. None if its frames show fewer than two states.
  std::optional<TierTraining> train(const std::string& ours, const std::string& theirs,
                                    StateModels& models) const {
    for (const AnnotatorSet::Entry& entry : analyser_.annotators().entries()) {
      const auto& tiers = entry.annotator->info().tiers;
      if (const auto tier = std::ranges::find(tiers, ours, &TierInfo::id); tier != tiers.end()) {
        if (tier->features.empty())
          throw UsageError("the tier {} is not made by a classifier; learn a tier of another name",
                           ours);
        return retrain({corpus_, *tier, theirs, options_.labels}, entry, models);
      }
    }
    return train_new({corpus_, {.id = ours}, theirs, options_.labels}, models);
  }

 private:
  static Signals available(Signals signals, const TierTrainer& trainer) {
    std::erase_if(signals, [&](const std::string& id) { return !trainer.has_signal(id); });
    return signals;
  }

  static TierTraining report(const TierTrainer& trainer, const Signals& signals) {
    return {trainer.tier().id, signals,
            trainer.has_several_signers() ? "signers" : "stretches of the recording"};
  }

  /// The model, and one without pixel signals for OpenFace's tables.
  bool add_models(const TierTrainer& trainer, Signals signals, bool curved,
                  StateModels& models) const {
    const std::optional<StateModel> full = trainer.learn({signals, curved});
    if (!full) return false;
    models.models.push_back(*full);
    if (std::erase_if(signals, [&](const std::string& id) { return pixel_signals_.contains(id); }) >
        0) {
      if (const auto plain = trainer.learn({signals, curved})) models.models.push_back(*plain);
    }
    return true;
  }

  std::optional<TierTraining> retrain(const TierTrainer& trainer,
                                      const AnnotatorSet::Entry& annotator,
                                      StateModels& models) const {
    const Signals signals =
        available(options_.signals.empty() ? trainer.tier().features : options_.signals, trainer);
    if (!add_models(trainer, signals, false, models)) return std::nullopt;
    TierTraining training = report(trainer, signals);
    training.before = trainer.score(annotator, analyser_.state_models());
    training.after = trainer.cross_validate(annotator, {signals});
    return training;
  }

  [[nodiscard]] std::vector<Signals> signal_choices() const {
    if (!options_.signals.empty()) return {options_.signals};
    std::vector<Signals> choices;
    for (const AnnotatorSet::Entry& entry : analyser_.annotators().entries()) {
      Signals& choice = choices.emplace_back();
      for (const SignalInfo& signal : entry.annotator->info().signals) {
        if (signal.id != "confidence") choice.push_back(signal.id);
      }
    }
    return choices;
  }

  /// The first of the recipes that do best on the frames left out, with its score.
  static std::pair<StateRecipe, Confusion> best_of(const TierTrainer& trainer,
                                                   std::span<const StateRecipe> recipes) {
    std::vector<Confusion> scores(recipes.size());
    for_each_index(recipes.size(), [&](size_t i) {
      const AnnotatorPtr annotator = make_learned_annotator(
          {.tier = trainer.tier().id, .labels = trainer.labels(), .features = recipes[i].signals});
      scores[i] = trainer.cross_validate({annotator, Parameters::defaults_of(annotator->info())},
                                         recipes[i]);
    });
    const auto best = std::ranges::max_element(
        scores, {}, [](const Confusion& score) { return std::fmax(score.mcc(), 0); });
    return {recipes[best - scores.begin()], *best};
  }

  std::optional<TierTraining> train_new(const TierTrainer& trainer, StateModels& models) const {
    // A few examples show which part of the face tells, in a thirtieth of the time.
    constexpr size_t kEnoughToChoose = 500;
    std::vector<StateRecipe> trials;
    for (const Signals& choice : signal_choices()) {
      const Signals signals = available(choice, trainer);
      if (signals.empty()) continue;
      for (const bool curved : {false, true}) trials.push_back({signals, curved, kEnoughToChoose});
    }
    if (trials.empty()) return std::nullopt;
    const Signals signals = best_of(trainer, trials).first.signals;
    const auto [recipe, score] =
        best_of(trainer, std::array{StateRecipe{signals, false}, StateRecipe{signals, true}});
    if (!add_models(trainer, signals, recipe.curved, models)) return std::nullopt;
    TierTraining training = report(trainer, signals);
    training.after = score;
    return training;
  }

  const TrainStatesOptions& options_;
  Analyser analyser_;
  std::set<std::string> pixel_signals_;
  std::vector<CorpusEntry> corpus_;
};

}  // namespace

TrainStatesSummary train_states(const TrainStatesOptions& options, const Progress& progress) {
  if (options.corpus.labels.empty())
    throw UsageError("name at least one EAF, folder or table of labels");
  if (!options.output.empty()) OutputSet(options.output).require_writable(options.output);
  TrainStatesSummary summary;
  with_threads(options.threads, [&] {
    constexpr double kTrackingShare = 0.8;
    const StatesRun trainer(options, part_of(progress, 0, kTrackingShare));
    StateModels models;
    const auto tiers = trainer.tiers_to_learn();
    for (size_t i = 0; i < tiers.size(); ++i) {
      if (auto training = trainer.train(tiers[i].first, tiers[i].second, models))
        summary.tiers.push_back(*std::move(training));
      else summary.skipped.push_back(tiers[i].second);
      progress(std::lerp(kTrackingShare, 1,
                         static_cast<double>(i + 1) / static_cast<double>(tiers.size())));
    }
    if (summary.tiers.empty()) {
      throw FileError(options.corpus.labels[0],
                      "nothing to learn: where the face is seen, {} has fewer than two states",
                      fmt::join(summary.skipped, ", "));
    }
    if (!options.output.empty()) write_output(options.output, models.text());
  });
  return summary;
}

std::string TrainStatesSummary::text() const {
  std::string text;
  for (const TierTraining& training : tiers) {
    text += fmt::format("{}: {} labelled frames, learnt from {}\n", training.tier,
                        training.after.total(), fmt::join(training.signals, ", "));
    if (training.before.total() > 0) {
      text += fmt::format("  before: MCC {}, kappa {}\n", score_text(training.before.mcc()),
                          score_text(training.before.kappa()));
    }
    text += fmt::format("  after:  MCC {}, kappa {}, with {} left out in turn\n{}",
                        score_text(training.after.mcc()), score_text(training.after.kappa()),
                        training.left_out, confusion_text(training.after, "labels", "model"));
    if (training.after.mcc() < training.before.mcc())
      text += "  The model in use does better on this tier.\n";
  }
  for (const std::string& tier : skipped)
    text += fmt::format("{}: not learnt, since its frames show fewer than two states\n", tier);
  return text;
}

}  // namespace facetier
