#pragma once

#include <Eigen/Core>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <vector>

namespace facetier {

/// A matrix for each stream of features, with a column for each step of time. A stream that is not
/// in use is empty.
using Observations = std::vector<Eigen::MatrixXf>;

/// Five-state left-to-right hidden Markov models: one for each word, then several for the rest,
/// which is all that lies between words. The streams share their states. In each stream a state is
/// a Gaussian, and all have one full covariance, which `Stream::axes` turns into the identity.
struct Hmms {
  static constexpr int kStates = 5;

  struct Stream {
    /// Empty if the stream was not learnt.
    Eigen::MatrixXf axes;
    /// On the axes, a column for each state.
    Eigen::MatrixXf means;

    /// A row for each state and a column for each step, less a term that all states share.
    [[nodiscard]] Eigen::MatrixXf log_likelihoods(const Eigen::MatrixXf& features) const;
  };
  struct Example {
    /// Of `kStates` steps or more.
    const Observations* observations = nullptr;
    int word = 0;
  };
  struct Passage {
    int word = 0;
    Eigen::Index begin = 0;
    Eigen::Index end = 0;
  };

  int words = 0;
  std::vector<Stream> streams;
  /// For each state, the probability of staying in it for another step.
  Eigen::VectorXf stays;

  /// Viterbi training, from one example or more. `rest` holds stretches of about a word's length.
  static Hmms fit(std::span<const Example> examples, int words,
                  std::span<const Observations* const> rest);

  /// The weighted sum over the streams. One without weight may be missing.
  [[nodiscard]] Eigen::MatrixXf log_likelihoods(const Observations& observations,
                                                const Eigen::VectorXf& weights) const;

  // These take such log-likelihoods.
  /// For each model, the log-probability of its best path through all the steps.
  [[nodiscard]] Eigen::VectorXf path_scores(const Eigen::MatrixXf& likelihoods) const;
  /// For each word, by how much a step is likelier on its best path than in any state of the rest.
  [[nodiscard]] Eigen::VectorXf fits(const Eigen::MatrixXf& likelihoods) const;
  /// The state at each step of one model's best path.
  [[nodiscard]] std::vector<int> align(const Eigen::MatrixXf& likelihoods, int model) const;
  /// The whole words on the best path through any sequence of the models, where each word costs
  /// `word_cost`. The path may start within the rest, and end anywhere.
  [[nodiscard]] std::vector<Passage> decode(const Eigen::MatrixXf& likelihoods,
                                            float word_cost) const;
};

void to_json(nlohmann::json& json, const Hmms& hmms);
void from_json(const nlohmann::json& json, Hmms& hmms);

}  // namespace facetier
