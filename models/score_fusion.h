#pragma once

#include <Eigen/Core>
#include <span>
#include <vector>

namespace facetier {

/// The probabilities that a column of log-odds stands for.
Eigen::MatrixXf softmax(const Eigen::MatrixXf& logits);

/// What several classifiers made of examples that they were not trained on.
struct HeldOutScores {
  /// For each classifier, a row for each class and a column for each example. Empty if not in use.
  std::vector<Eigen::MatrixXf> scores;
  std::vector<int> classes;

  /// The weighted sum of the scores.
  [[nodiscard]] Eigen::MatrixXf logits(const Eigen::VectorXf& weights) const;
  /// The share of examples whose class has the highest sum.
  [[nodiscard]] float accuracy(const Eigen::VectorXf& weights) const;
  /// The true classes' surprise in nats, with a penalty on weights that the examples cannot vouch
  /// for. No single example, which may be labelled wrongly, adds much.
  [[nodiscard]] float loss(const Eigen::VectorXf& weights) const;

  /// The multiple of `weights` with the least loss.
  [[nodiscard]] Eigen::VectorXf calibrate(const Eigen::VectorXf& weights) const;
  /// Weights for one or more of these classifiers. One that adds too little gets none.
  [[nodiscard]] Eigen::VectorXf combine(std::span<const int> classifiers) const;
};

}  // namespace facetier
