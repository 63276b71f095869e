#include <algorithm>

#include "models/discriminant.h"
#include "models/hmm.h"

namespace facetier {
namespace {

using Eigen::Index;

constexpr int kStates = Hmms::kStates;
constexpr int kRealignments = 2;
constexpr Index kMostAxes = 64;
constexpr Index kMostRestModels = 48;
constexpr Index kStretchesPerRestModel = 8;

/// Observations with the state of each step.
struct Alignment {
  const Observations* observations;
  std::vector<int> states;
};

Alignment even_alignment(const Observations& observations, Index model) {
  const Index steps = std::ranges::max_element(observations, {}, &Eigen::MatrixXf::cols)->cols();
  Alignment alignment{&observations, std::vector<int>(steps)};
  for (Index step = 0; step < steps; ++step)
    alignment.states[step] = static_cast<int>(kStates * model + kStates * step / steps);
  return alignment;
}

/// The sum of each step's outer product, which no alignment changes.
Eigen::MatrixXf scatter_of(std::span<const Hmms::Example> examples, size_t stream) {
  const Index size = (*examples[0].observations)[stream].rows();
  Eigen::MatrixXf scatter = Eigen::MatrixXf::Zero(size, size);
  for (const Hmms::Example& example : examples)
    scatter.selfadjointView<Eigen::Lower>().rankUpdate((*example.observations)[stream]);
  return scatter.selfadjointView<Eigen::Lower>();
}

/// The covariance is that of the words alone: the rest is far more varied, and would blunt them.
Hmms::Stream estimate_stream(std::span<const Alignment> alignments, size_t stream,
                             const Eigen::MatrixXf& word_scatter, const Eigen::VectorXf& counts,
                             Index word_states) {
  const Index size = word_scatter.rows();
  Eigen::MatrixXf means = Eigen::MatrixXf::Zero(size, counts.size());
  for (const auto& [observations, states] : alignments) {
    for (Index step = 0; step < std::ssize(states); ++step)
      means.col(states[step]) += (*observations)[stream].col(step) / counts[states[step]];
  }
  const float word_steps = counts.head(word_states).sum();
  const Eigen::MatrixXf of_words =
      means.leftCols(word_states) * counts.head(word_states).cwiseSqrt().asDiagonal();
  Eigen::MatrixXf within = (word_scatter - of_words * of_words.transpose()) / word_steps;
  // The fewer the steps, the less their correlations can be trusted.
  const float shrinkage = 0.02F + 0.5F * static_cast<float>(size) / word_steps;
  within.diagonal() =
      (1 + shrinkage) * within.diagonal() + 1e-3F * word_scatter.diagonal() / word_steps;

  const Eigen::VectorXf shares = counts / counts.sum();
  const Eigen::VectorXf centre = means * shares;
  const Eigen::MatrixXf apart = (means.colwise() - centre) * shares.cwiseSqrt().asDiagonal();
  Hmms::Stream learnt{discriminant_axes(within, apart * apart.transpose(),
                                        std::min({kMostAxes, size, counts.size() - 1}))};
  learnt.means = learnt.axes * means;
  return learnt;
}

Hmms estimate(std::span<const Alignment> alignments, std::span<const Eigen::MatrixXf> scatters,
              int words, Index models) {
  Eigen::VectorXf counts = Eigen::VectorXf::Zero(kStates * models);
  Eigen::VectorXf visits = counts;
  for (const Alignment& alignment : alignments) {
    for (const int state : alignment.states) ++counts[state];
    visits.segment<kStates>(alignment.states[0]).array() += 1;
  }
  Hmms hmms{words, std::vector<Hmms::Stream>(scatters.size()),
            ((counts - visits).array() + 1) / (counts.array() + 2)};
  for (size_t i = 0; i < scatters.size(); ++i) {
    if (scatters[i].size() > 0)
      hmms.streams[i] = estimate_stream(alignments, i, scatters[i], counts, kStates * words);
  }
  return hmms;
}

}  // namespace

Hmms Hmms::fit(std::span<const Example> examples, int words,
               std::span<const Observations* const> rest) {
  const Observations& first = *examples[0].observations;
  std::vector<Eigen::MatrixXf> scatters(first.size());
  Eigen::VectorXf weights = Eigen::VectorXf::Zero(std::ssize(first));
  for (Index i = 0; i < weights.size(); ++i) {
    if (first[i].size() == 0) continue;
    scatters[i] = scatter_of(examples, i);
    weights[i] = 1;
  }

  // Each model of the rest starts from one stretch, and then gathers those that it suits best.
  const Index rest_models =
      std::clamp<Index>(std::ssize(rest) / kStretchesPerRestModel, 1, kMostRestModels);
  std::vector<Alignment> alignments;
  for (const Example& example : examples)
    alignments.push_back(even_alignment(*example.observations, example.word));
  for (Index i = 0; i < rest_models && !rest.empty(); ++i)
    alignments.push_back(even_alignment(*rest[i * std::ssize(rest) / rest_models], words + i));
  Hmms hmms = estimate(alignments, scatters, words, words + rest_models);

  for (int round = 0; round < kRealignments; ++round) {
    alignments.clear();
    for (const auto& [observations, word] : examples) {
      alignments.push_back(
          {observations, hmms.align(hmms.log_likelihoods(*observations, weights), word)});
    }
    for (const Observations* stretch : rest) {
      const Eigen::MatrixXf likelihoods = hmms.log_likelihoods(*stretch, weights);
      int best = 0;
      hmms.path_scores(likelihoods).tail(rest_models).maxCoeff(&best);
      alignments.push_back({stretch, hmms.align(likelihoods, words + best)});
    }
    hmms = estimate(alignments, scatters, words, words + rest_models);
  }
  return hmms;
}

}  // namespace facetier
