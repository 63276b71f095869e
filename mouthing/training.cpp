#include "mouthing/training.h"

#include "core/base/error.h"
#include "mouthing/word_trials.h"

namespace facetier {
namespace {

constexpr int kCurveSteps = 10;
/// Sound is used if it saves this many nats on the examples left out.
constexpr float kLeastSoundGain = 1;

/// Neighbours only name spans, so on their own they need a stream to find words.
Methods with_search(Methods methods) {
  return methods[kLbp] && !methods[kActivity] && !methods[kAam] ? methods.set(kDct) : methods;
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

/// The range of the examples' sound. Rules sound out unless all have some.
std::array<float, 2> measure_sound(WordCorpus& corpus, MouthingRecipe& recipe,
                                   const std::filesystem::path& labels) {
  constexpr float kLeeway = 1.5F;
  Series ranges;
  for (const WordStretch& stretch : corpus.stretches) ranges.push_back(stretch.clip.sound_range());
  if (const auto silent = std::ranges::count(ranges, 0); silent > 0) {
    if (recipe.needs_sound)
      throw FileError(labels, "--method sound needs sound with every example");
    if (silent < std::ssize(ranges))
      corpus.notes.emplace_back("sound was not used, since some of the examples have none");
    recipe.allowed.reset(kSound);
  }
  return {quantile(ranges, 0.02F) / kLeeway, quantile(ranges, 0.98F) * kLeeway};
}

}  // namespace

double MouthingTraining::Scores::accuracy() const {
  size_t right = 0;
  for (const std::string& word : named.labels()) right += named.count(word, word);
  return static_cast<double>(right) / static_cast<double>(named.total());
}

MouthingTraining train_mouthing_model(std::span<const WordSource> sources, MouthingRecipe recipe,
                                      const Progress& progress) {
  WordCorpus corpus = WordCorpus::gather(sources, with_search(recipe.allowed), recipe.mirrored,
                                         part_of(progress, 0, 0.3));
  const std::array<float, 2> sound_ranges =
      recipe.allowed[kSound] ? measure_sound(corpus, recipe, sources[0].labels_file)
                             : std::array<float, 2>{};
  const bool by_signer = recipe.knows_signers &&
                         std::ranges::any_of(corpus.stretches, [&](const WordStretch& stretch) {
                           return stretch.person != corpus.stretches[0].person;
                         });
  const Methods learnt = with_search(recipe.allowed);
  const WordTrials trials(corpus, learnt, by_signer, part_of(progress, 0.3, 0.8));
  MouthingTraining training{.model = trials.model(), .by_signer = by_signer, .notes = corpus.notes};
  MouthingModel& model = training.model;
  model.tracker = sources[0].seen.tracker;
  model.sound_ranges = sound_ranges;
  model.weightings = Tuner(trials, recipe.allowed, learnt).weigh(training.sound_curve);

  const size_t count = model.weightings.size();
  for (size_t i = 0; i < count; ++i) {
    model.weightings[i].searching /= model.weightings[i].searching.sum();
    const auto [weighting, named, found] =
        trials.try_out(model.weightings[i], step_of(part_of(progress, 0.8, 1), i, count));
    model.weightings[i] = weighting;
    if (i == count / 2) training.scores = {named, found};
    else if (i == 0) training.lips_alone = {named, found};
  }
  trim(model);
  for (int method = 0; method < kMethodCount; ++method) {
    if (!recipe.allowed[method]) continue;
    training.methods.push_back(
        {std::string(kMethodNames[method]),
         trials.held_out().accuracy(Eigen::VectorXf::Unit(kMethodCount, method)),
         model.methods()[method]});
  }
  return training;
}

}  // namespace facetier
