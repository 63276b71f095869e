#include "commands/train/mouthing.h"

#include "commands/train/word_trials.h"
#include "core/base/error.h"
#include "core/base/jobs.h"
#include "core/base/text.h"
#include "corpus/inputs.h"
#include "corpus/output_set.h"

namespace facetier {
namespace {

constexpr int kCurveSteps = 10;
/// Sound is used if it saves this many nats on the examples left out.
constexpr float kLeastSoundGain = 1;

Methods allowed_methods(const TrainMouthingOptions& options) {
  const std::vector<std::string> names(kMethodNames.begin(), kMethodNames.end());
  Methods methods;
  for (const std::string& name : options.methods) {
    const auto known = std::ranges::find(names, lower_case(name));
    if (known == names.end())
      throw UsageError("there is no method '{}'{}", name, suggestion(name, names));
    methods.set(known - names.begin());
  }
  if (options.no_sound && methods[kSound])
    throw UsageError("--no-sound cannot go with --method sound");
  return methods.any() ? methods : methods.set().set(kSound, !options.no_sound);
}

/// Neighbours only name spans, so on their own they need a stream to find words.
Methods with_search(Methods methods) {
  return methods[kLbp] && !methods[kActivity] && !methods[kAam] ? methods.set(kDct) : methods;
}

/// What would fail after the tracking fails before it.
std::vector<LabelledClip> checked_clips(const TrainMouthingOptions& options) {
  std::vector<LabelledClip> clips =
      clips_with_words(read_labelled_clips(options.corpus.labels, options.corpus.media_folder),
                       options.tiers, options.clips);
  WordCounts counts;
  for (const LabelledClip& clip : clips) {
    if (is_table(clip.media))
      throw FileError(clip.media, "has no pictures, and mouthings are learnt from video");
    for (const Tier& tier : clip.tiers) {
      for (const Event& event : tier.events) {
        if (is_word(event.value)) ++counts[event.value];
      }
    }
  }
  vocabulary_of(counts, options.corpus.labels[0], "");
  return clips;
}

/// Chooses and weighs the methods.
class Tuner {
 public:
  Tuner(const WordTrials& trials, Methods allowed, Methods learnt)
      : held_out_(trials.held_out()), allowed_(allowed), learnt_(learnt) {}

  /// As `MouthingModel::weightings`, with only their weights.
  std::vector<Weighting> weigh(std::vector<float>& sound_curve) const {
    std::vector<Weighting> ends;
    if (Methods(allowed_).reset(kSound).any()) ends.push_back(lips());
    if (allowed_[kSound]) ends.push_back({1, alone(kSound), alone(kSound).head(kStreamCount)});
    if (ends.size() == 1) return ends;

    std::optional<Weighting> best;
    float least_loss = held_out_.loss(ends[0].naming) - kLeastSoundGain;
    for (int step = 0; step <= kCurveSteps; ++step) {
      const float weight = static_cast<float>(step) / kCurveSteps;
      const Weighting mixed{
          weight, held_out_.calibrate((1 - weight) * ends[0].naming + weight * ends[1].naming),
          (1 - weight) * ends[0].searching + weight * ends[1].searching};
      sound_curve.push_back(held_out_.accuracy(mixed.naming));
      const float loss = held_out_.loss(mixed.naming);
      if (step == 0 || step == kCurveSteps || loss >= least_loss) continue;
      least_loss = loss;
      best = mixed;
    }
    if (!best) return {ends[0]};
    return {ends[0], *best, ends[1]};
  }

 private:
  [[nodiscard]] Eigen::VectorXf alone(int method) const {
    return held_out_.calibrate(Eigen::VectorXf::Unit(kMethodCount, method));
  }

  [[nodiscard]] Weighting lips() const {
    std::vector<int> methods;
    Eigen::VectorXf searching;
    for (const int method : {kActivity, kAam, kDct, kLbp}) {
      if (allowed_[method]) methods.push_back(method);
      if (!learnt_[method] || method == kLbp) continue;
      // A weaker stream may help to name a word, but blurs the line between words and the rest.
      const Eigen::VectorXf own = alone(method);
      if (searching.size() == 0 || held_out_.loss(own) < held_out_.loss(searching)) searching = own;
    }
    return {0, held_out_.combine(methods), searching.head(kStreamCount)};
  }

  const HeldOutScores& held_out_;
  Methods allowed_;
  Methods learnt_;
};

/// Leaves out what no weighting uses.
void trim(MouthingModel& model) {
  const Methods used = model.methods();
  for (int stream = 0; stream < kStreamCount; ++stream) {
    if (!used[stream]) model.hmms.streams[stream] = {};
  }
  if (!used[kAam]) model.lips.reset();
  if (!used[kLbp]) model.neighbours.reset();
}

class MouthingTrainer {
 public:
  MouthingTrainer(const TrainMouthingOptions& options, const Progress& progress)
      : allowed_(allowed_methods(options)) {
    const Analyser analyser(options.analysis);
    const std::vector<CorpusEntry> entries =
        observe_corpus(checked_clips(options), options.corpus, analyser, part_of(progress, 0, 0.8));
    corpus_ = WordCorpus::gather(entries, with_search(allowed_), options.analysis.mirrored,
                                 part_of(progress, 0.8, 1));
    tracker_ = entries[0].seen.tracker;
    const auto is_named = [](const CorpusEntry& entry) { return !entry.clip.person.empty(); };
    by_signer_ = (options.corpus.signer_folders || std::ranges::all_of(entries, is_named)) &&
                 std::ranges::any_of(corpus_.stretches, [&](const WordStretch& stretch) {
                   return stretch.person != corpus_.stretches[0].person;
                 });
    if (allowed_[kSound]) measure_sound(options);
  }

  MouthingModel train(TrainMouthingSummary& summary, const Progress& progress) const {
    const Methods learnt = with_search(allowed_);
    const WordTrials trials(corpus_, learnt, by_signer_, part_of(progress, 0, 0.7));
    summary = {corpus_.words, by_signer_ ? "signers" : "examples"};
    summary.notes = corpus_.notes;
    MouthingModel model = trials.model();
    model.tracker = tracker_;
    model.sound_ranges = sound_ranges_;
    model.weightings = Tuner(trials, allowed_, learnt).weigh(summary.sound_curve);

    const Progress trying = part_of(progress, 0.7, 1);
    for (size_t i = 0; i < model.weightings.size(); ++i) {
      model.weightings[i].searching /= model.weightings[i].searching.sum();
      const auto [weighting, named, found] =
          trials.try_out(model.weightings[i], step_of(trying, i, model.weightings.size()));
      model.weightings[i] = weighting;
      if (i == model.weightings.size() / 2) summary.scores = {named, found};
      else if (i == 0) summary.lips_alone = {named, found};
    }
    trim(model);

    summary.sound_weight = model.best_sound_weight();
    for (int method = 0; method < kMethodCount; ++method) {
      if (!allowed_[method]) continue;
      summary.methods.push_back(
          {std::string(kMethodNames[method]),
           trials.held_out().accuracy(Eigen::VectorXf::Unit(kMethodCount, method)),
           model.methods()[method]});
    }
    return model;
  }

 private:
  void measure_sound(const TrainMouthingOptions& options) {
    Series ranges;
    for (const WordStretch& stretch : corpus_.stretches)
      ranges.push_back(stretch.clip.sound_range());
    constexpr float kLeeway = 1.5F;
    sound_ranges_ = {quantile(ranges, 0.02F) / kLeeway, quantile(ranges, 0.98F) * kLeeway};
    const auto silent = std::ranges::count(ranges, 0);
    if (silent == 0) return;
    if (!options.methods.empty())
      throw FileError(options.corpus.labels[0], "--method sound needs sound with every example");
    if (silent < std::ssize(ranges))
      corpus_.notes.emplace_back("sound was not used, since some of the examples have none");
    allowed_.reset(kSound);
  }

  Methods allowed_;
  WordCorpus corpus_;
  std::string tracker_;
  bool by_signer_ = false;
  std::array<float, 2> sound_ranges_{};
};

}  // namespace

void TrainMouthingOptions::check() const {
  if (corpus.labels.empty()) throw UsageError("name at least one EAF, folder or table of labels");
  allowed_methods(*this);
}

TrainMouthingSummary train_mouthing(const TrainMouthingOptions& options, const Progress& progress) {
  options.check();
  if (!options.output.empty()) OutputSet(options.output).require_writable(options.output);
  TrainMouthingSummary summary;
  with_threads(options.threads, [&] {
    constexpr double kReadingShare = 0.7;
    const MouthingTrainer trainer(options, part_of(progress, 0, kReadingShare));
    const MouthingModel model = trainer.train(summary, part_of(progress, kReadingShare, 1));
    if (!options.output.empty()) write_output(options.output, model.text());
  });
  return summary;
}

}  // namespace facetier
