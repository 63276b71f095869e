#include "commands/train/states.h"

#include <fmt/ranges.h>

#include <ranges>
#include <set>

#include "commands/report_text.h"
#include "commands/train/command.h"
#include "commands/train/tier_trainer.h"
#include "core/annotation/learned_annotator.h"
#include "core/base/error.h"
#include "core/base/jobs.h"
#include "core/base/text.h"
#include "corpus/output_set.h"

namespace facetier {
namespace {

using Signals = std::vector<std::string>;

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

std::string text_of(const TierTraining& training) {
  std::string text = fmt::format("{}: {} labelled frames, learnt from {}\n", training.tier,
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
  return text;
}

class StatesRun {
 public:
  StatesRun(const TrainStatesOptions& options, const Progress& progress)
      : options_(options),
        analyser_(options.analysis),
        labels_(options.corpus, analyser_.settings()) {
    Signals known;
    for (const SignalInfo& signal : analyser_.annotators().signals()) {
      known.push_back(signal.id);
      if (signal.from_pixels) pixel_signals_.insert(signal.id);
    }
    for (const AnnotatorSet::Entry& entry : analyser_.annotators().entries()) {
      for (const VectorInfo& vector : entry.annotator->info().vectors) known.push_back(vector.id);
    }
    if (!options.kernel.empty() && options.kernel != "linear" && options.kernel != "rbf")
      throw UsageError("--kernel is linear or rbf, not '{}'", options.kernel);
    for (const std::string& id : options.signals) {
      if (std::ranges::count(known, id) == 0)
        throw UsageError("there is no signal '{}'{}", id, suggestion(id, known));
    }
    choose_tiers();
    std::vector<std::string> names(tiers_.size());
    std::ranges::copy(tiers_ | std::views::values, names.begin());
    corpus_ = load_signers(labels_, names, analyser_, Depth::kSignals, progress);
  }

  Report run(const Progress& progress) const {
    Report report;
    Json details;
    StateModels models;
    for (size_t i = 0; i < tiers_.size(); ++i) {
      const auto& [ours, theirs] = tiers_[i];
      const std::optional<TierTraining> training = train(ours, theirs, models);
      report.text += training
                         ? text_of(*training)
                         : theirs + ": not learnt, since its frames show fewer than two states\n";
      if (training) details[ours] = confusion_json(training->after);
      step_of(progress, i, tiers_.size())(1);
    }
    if (models.models.empty()) {
      throw FileError(options_.corpus.labels[0],
                      "nothing to learn: where the face is seen, {} has fewer than two states",
                      fmt::join(tiers_ | std::views::values, ", "));
    }
    if (!options_.output.empty()) write_output(options_.output, models.text());
    report.details = details.dump();
    return trained(std::move(report), options_.output, &labels_);
  }

 private:
  void choose_tiers() {
    const std::vector<TierInfo> known = analyser_.annotators().tiers();
    for (auto [ours, theirs] : options_.tiers) {
      // The project's name for one of facetier's tiers stands for that.
      const std::string& kind = labels_.require(theirs)[0]->kind;
      if (ours == theirs && std::ranges::count(known, kind, &TierInfo::id) > 0) ours = kind;
      tiers_.emplace_back(ours, theirs);
    }
    for (const TierInfo& tier : known) {
      if (options_.tiers.empty() &&
          (!tier.features.empty() || analyser_.is_plugins_tier(tier.id)) &&
          !find_tiers(labels_.known, tier.id).empty())
        tiers_.emplace_back(tier.id, tier.id);
    }
    if (tiers_.empty())
      throw UsageError("no tier is named like one that can be learnt, so choose with --tier{}",
                       labels_.choices(""));
  }

  /// Adds the tier's models. None if its frames show fewer than two states.
  std::optional<TierTraining> train(const std::string& ours, const std::string& theirs,
                                    StateModels& models) const {
    for (const AnnotatorSet::Entry& entry : analyser_.annotators().entries()) {
      const auto& tiers = entry.annotator->info().tiers;
      if (const auto tier = std::ranges::find(tiers, ours, &TierInfo::id); tier != tiers.end()) {
        if (tier->features.empty() && analyser_.is_plugins_tier(ours)) {
          const TierTrainer trainer(corpus_, *tier, theirs, options_.labels);
          std::optional<TierTraining> training = train_new(trainer, models);
          if (training) training->before = trainer.score(entry, analyser_.state_models());
          return training;
        }
        if (tier->features.empty())
          throw UsageError("the tier {} is not made by a classifier; learn a tier of another name",
                           ours);
        return retrain({corpus_, *tier, theirs, options_.labels}, entry, models);
      }
    }
    return train_new({corpus_, {.id = ours}, theirs, options_.labels}, models);
  }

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
    const bool curved = kernels().front();
    if (!add_models(trainer, signals, curved, models)) return std::nullopt;
    TierTraining training = report(trainer, signals);
    training.before = trainer.score(annotator, analyser_.state_models());
    training.after = trainer.cross_validate(annotator, {signals, curved});
    return training;
  }

  /// Whether each machine to try is curved.
  [[nodiscard]] std::vector<bool> kernels() const {
    if (options_.kernel.empty()) return {false, true};
    return {options_.kernel == "rbf"};
  }

  [[nodiscard]] std::vector<Signals> signal_choices() const {
    if (!options_.signals.empty()) return {options_.signals};
    std::vector<Signals> choices;
    for (const AnnotatorSet::Entry& entry : analyser_.annotators().entries()) {
      Signals& choice = choices.emplace_back();
      for (const SignalInfo& signal : entry.annotator->info().signals) {
        if (signal.id != "confidence") choice.push_back(signal.id);
      }
      for (const VectorInfo& vector : entry.annotator->info().vectors)
        choices.push_back({vector.id});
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
      for (const bool curved : kernels()) trials.push_back({signals, curved, kEnoughToChoose});
    }
    if (trials.empty()) return std::nullopt;
    const Signals signals = best_of(trainer, trials).first.signals;
    trials.clear();
    for (const bool curved : kernels()) trials.push_back({signals, curved});
    const auto [recipe, score] = best_of(trainer, trials);
    if (!add_models(trainer, signals, recipe.curved, models)) return std::nullopt;
    TierTraining training = report(trainer, signals);
    training.after = score;
    return training;
  }

  const TrainStatesOptions& options_;
  Analyser analyser_;
  std::set<std::string> pixel_signals_;
  LabelledCorpus labels_;
  /// facetier's name for each, and the corpus's.
  std::vector<std::pair<std::string, std::string>> tiers_;
  std::vector<LabelledSigner> corpus_;
};

}  // namespace

Report train_states(const TrainStatesOptions& options, const Progress& progress) {
  constexpr double kTrackingShare = 0.8;
  require_writable(options.output, StateModels::kFormatName);
  return StatesRun(options, part_of(progress, 0, kTrackingShare))
      .run(part_of(progress, kTrackingShare, 1));
}

void add_train_states_command(Command& train) {
  const auto options = std::make_shared<TrainStatesOptions>();
  Command& command =
      train.add("states", "Learn the states of the face from your own or corrected annotations");
  command.option("labels", "INPUT", &options->corpus.labels,
                 "EAFs, folders of them, or tables of labels");
  command.option("-o,--output", "MODEL", &options->output, "Where to save the model");
  command.pairs("--tier", "NAME[=YOURS]",
                "Learn this tier, from your tier of that name; a new name makes a new tier",
                [options](const auto& ours, const auto& theirs) {
                  options->tiers.emplace_back(ours, theirs);
                });
  command.pairs(
      "--label", "YOURS=NAME",
      "Rename a label; with nothing after the =, it is neutral, and =unknown leaves it out",
      [options](const auto& from, const auto& to) { options->labels[composed(from)] = to; });
  command.option("--signal", "NAME", &options->signals,
                 "Learn from this signal or vector; by default they are chosen for you");
  command.option("--kernel", "KIND", &options->kernel,
                 "The machine: linear or rbf; by default it is chosen for you");
  add_corpus_options(command, options->corpus);
  command.analysis(options->analysis);
  command.run_on_threads(options->threads, [options](const JobContext& job) {
    return train_states(*options, job.progress);
  });
}

}  // namespace facetier
