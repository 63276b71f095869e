#include "mouthing/word_trials.h"

#include "core/base/jobs.h"
#include "core/base/parallel.h"
#include "core/timeline/spans.h"
#include "models/even_picks.h"
#include "models/folds.h"

namespace facetier {
namespace {

using Eigen::Index;

constexpr int kFolds = 5;
constexpr Milliseconds kRestLength = 250;
constexpr size_t kMostRestPieces = 3000;
constexpr std::array kWordCosts{6.F, 15.F, 35.F, 75.F, 150.F};
constexpr size_t kEnoughToTuneOn = 700;

/// An example or a piece of the rest, as the models take it.
struct Sample {
  const WordStretch* stretch = nullptr;
  int fold = 0;
  WordSpan example;
  Observations observations;
  Slices patterns;
};

void describe(std::vector<Sample>& samples, Methods methods) {
  for_each_index(samples.size(), [&](size_t i) {
    Sample& sample = samples[i];
    sample.observations = sample.stretch->clip.observe(sample.example.span, methods);
    if (methods[kLbp]) sample.patterns = sample.stretch->clip.patterns(sample.example.span);
  });
}

/// What lies between the examples, in pieces; an even choice of them if there are many.
std::vector<Sample> rest_of(const WordCorpus& corpus, std::span<const int> folds) {
  std::vector<Sample> pieces;
  for (size_t i = 0; i < folds.size(); ++i) {
    const WordStretch& stretch = corpus.stretches[i];
    std::vector<TimeSpan> words(stretch.examples.size());
    std::ranges::transform(stretch.examples, words.begin(), &WordSpan::span);
    for (const TimeSpan gap : parts_outside(stretch.judged, united(words))) {
      const Milliseconds count = (gap.duration() + kRestLength / 2) / kRestLength;
      const auto edge = [&](Milliseconds piece) {
        return gap.start + gap.duration() * piece / count;
      };
      for (Milliseconds piece = 0; piece < count; ++piece)
        pieces.push_back({&stretch, folds[i], {{edge(piece), edge(piece + 1)}}});
    }
  }
  return even_picks(pieces, kMostRestPieces);
}

MouthingModel fit_without(int fold, const WordCorpus& corpus, std::span<const Sample> examples,
                          std::span<const Sample> rest, Methods methods) {
  std::vector<Hmms::Example> sequences;
  std::vector<Neighbours::Example> patterns;
  std::vector<const Observations*> between;
  for (const Sample& sample : examples) {
    if (sample.fold == fold) continue;
    sequences.push_back({&sample.observations, sample.example.word});
    patterns.push_back({&sample.patterns, sample.example.word});
  }
  for (const Sample& sample : rest) {
    if (sample.fold != fold) between.push_back(&sample.observations);
  }
  const auto count = static_cast<int>(corpus.words.size());
  MouthingModel model{.words = corpus.words, .lips = corpus.lips};
  model.hmms = Hmms::fit(sequences, count, between);
  if (methods[kLbp]) model.neighbours = Neighbours::fit(patterns, count);
  return model;
}

/// Scores a fold's examples. A word that lies in this fold alone cannot be known, and scores worst.
void score_fold(int fold, const MouthingModel& model, std::span<const Sample> examples,
                HeldOutScores& held_out) {
  Eigen::Array<bool, Eigen::Dynamic, 1> learnt(model.words.size());
  learnt.fill(false);
  for (const Sample& sample : examples) learnt[sample.example.word] |= sample.fold != fold;
  for (Index i = 0; i < std::ssize(examples); ++i) {
    if (examples[i].fold != fold) continue;
    const Eigen::MatrixXf scores = model.scores(examples[i].observations, examples[i].patterns);
    for (int method = 0; method < kMethodCount; ++method) {
      held_out.scores[method].col(i) =
          learnt.select(scores.col(method), scores.col(method).minCoeff() - 1e-3F);
    }
  }
}

}  // namespace

WordTrials::WordTrials(const WordCorpus& corpus, Methods methods, bool by_signer,
                       const Progress& progress)
    : corpus_(corpus) {
  std::vector<int> groups;
  groups.reserve(corpus.stretches.size());
  for (const WordStretch& stretch : corpus.stretches)
    groups.push_back(by_signer ? stretch.person : static_cast<int>(groups.size()));
  folds_ = assign_folds(groups, kFolds);

  std::vector<Sample> examples;
  for (size_t i = 0; i < folds_.size(); ++i) {
    if (!corpus.stretches[i].judged.empty()) searched_.push_back(i);
    for (const WordSpan& example : corpus.stretches[i].examples) {
      examples.push_back({&corpus.stretches[i], folds_[i], example});
      held_out_.classes.push_back(example.word);
    }
  }
  std::vector<Sample> rest = rest_of(corpus, folds_);
  describe(examples, methods);
  describe(rest, Methods(methods).reset(kLbp));

  held_out_.scores.assign(kMethodCount, Eigen::MatrixXf(corpus.words.size(), examples.size()));
  models_.resize(std::ranges::max(folds_) + 2);
  run_jobs(std::vector(models_.size(), 1.0), progress, [&](const JobContext& job) {
    const auto fold = static_cast<int>(job.index);
    models_[fold] = fit_without(fold, corpus, examples, rest, methods);
    score_fold(fold, models_[fold], examples, held_out_);
  });
}

std::vector<Event> WordTrials::events_of(std::span<const WordSpan> words) const {
  std::vector<Event> events;
  events.reserve(words.size());
  for (const auto& [span, word] : words) events.push_back({span, corpus_.words[word]});
  return events;
}

float WordTrials::best_word_cost(const Eigen::VectorXf& searching, const Progress& progress) const {
  const size_t stride =
      held_out_.classes.size() * searched_.size() / folds_.size() / kEnoughToTuneOn + 1;
  std::vector<std::array<std::vector<WordSpan>, kWordCosts.size()>> found(
      (searched_.size() + stride - 1) / stride);
  run_jobs(std::vector(found.size(), 1.0), progress, [&](const JobContext& job) {
    const MouthingModel& model = models_[folds_[searched_[stride * job.index]]];
    const WordStretch& stretch = corpus_.stretches[searched_[stride * job.index]];
    for (const TimeSpan judged : stretch.judged) {
      const auto words = model.search(stretch.clip, judged, searching, kWordCosts);
      for (size_t cost = 0; cost < words.size(); ++cost)
        std::ranges::copy(words[cost], back_inserter(found[job.index][cost]));
    }
  });
  std::array<EventAgreement, kWordCosts.size()> agreements;
  for (size_t i = 0; i < found.size(); ++i) {
    for (size_t cost = 0; cost < kWordCosts.size(); ++cost)
      agreements[cost].add(events_of(corpus_.stretches[searched_[stride * i]].examples),
                           events_of(found[i][cost]));
  }
  return kWordCosts[std::ranges::max_element(agreements, {}, &EventAgreement::f1) -
                    agreements.begin()];
}

std::vector<std::vector<WordMatch>> WordTrials::search(const Weighting& weighting,
                                                       const Progress& progress) const {
  std::vector<std::vector<WordMatch>> found(folds_.size());
  run_jobs(std::vector(found.size(), 1.0), progress, [&](const JobContext& job) {
    const MouthingModel& model = models_[folds_[job.index]];
    const WordStretch& stretch = corpus_.stretches[job.index];
    for (const TimeSpan judged : stretch.judged)
      std::ranges::copy(model.find(stretch.clip, judged, weighting),
                        back_inserter(found[job.index]));
  });
  return found;
}

EventAgreement WordTrials::agreement(std::span<const std::vector<WordMatch>> found,
                                     float least_fit) const {
  EventAgreement agreement;
  for (const size_t i : searched_) {
    std::vector<WordSpan> kept;
    for (const WordMatch& match : found[i]) {
      if (match.fit >= least_fit) kept.push_back({match.span, match.word});
    }
    agreement.add(events_of(corpus_.stretches[i].examples), events_of(kept));
  }
  return agreement;
}

WordTrials::Outcome WordTrials::try_out(Weighting weighting, const Progress& progress) const {
  std::vector<WordMatch> matches;
  Series fits;
  for (Index i = 0; i < std::ssize(held_out_.classes); ++i) {
    Eigen::MatrixXf scores(corpus_.words.size(), kMethodCount);
    for (int method = 0; method < kMethodCount; ++method)
      scores.col(method) = held_out_.scores[method].col(i);
    fits.push_back(matches.emplace_back(best_word(scores, {}, weighting)).fit);
  }
  // Hardly any true word is refused, even where there are too few to show how low they go.
  weighting.spread = std::max({robust_deviation(fits), std::abs(median(fits)) / 4, 0.01F});
  weighting.least_given = std::min(quantile(fits, 0.005F), median(fits) - 2.5F * weighting.spread);

  // New footage fits worse than the examples, so of equally good demands the mildest is taken.
  weighting.word_cost = best_word_cost(weighting.searching, part_of(progress, 0, 0.3));
  const auto found = search(weighting, part_of(progress, 0.3, 1));
  weighting.least_found = weighting.least_given;
  Outcome outcome{.found = agreement(found, weighting.least_found)};
  constexpr int kDemands = 30;
  for (int i = 1; i < kDemands; ++i) {
    const float least =
        std::lerp(weighting.least_given, median(fits), static_cast<float>(i) / kDemands);
    const EventAgreement tried = agreement(found, least);
    if (!(tried.f1() > outcome.found.f1())) continue;
    outcome.found = tried;
    weighting.least_found = least;
  }

  for (size_t i = 0; i < matches.size(); ++i) {
    outcome.named.add(corpus_.words[held_out_.classes[i]],
                      fits[i] >= weighting.least_given ? corpus_.words[matches[i].word] : "");
  }
  outcome.weighting = std::move(weighting);
  return outcome;
}

}  // namespace facetier
