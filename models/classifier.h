#pragma once

#include <span>
#include <vector>

#include "models/pca.h"
#include "models/svm.h"

namespace facetier {

/// Labelled samples, a column each.
struct Examples {
  Eigen::MatrixXf features;
  /// Numbered from 0.
  std::vector<int> classes;
  /// Samples of one group, such as one person's, are left out together.
  std::vector<int> groups;

  [[nodiscard]] Examples subset(std::span<const int> picks) const;
};

/// Standardised features, their principal components, and a support vector machine for each pair of
/// classes. Probabilities are calibrated on groups that the machine has not seen.
struct Classifier {
  struct PairClassifier {
    int winner = 0;
    int loser = 0;
    /// Gives the log-odds of the winner.
    Svm machine;
  };

  /// Of the examples.
  Eigen::VectorXf class_shares;
  Eigen::VectorXf feature_scales;
  Pca pca;
  std::vector<PairClassifier> pairs;

  /// A class without examples is never predicted.
  static Classifier fit(const Examples& examples, int class_count, const SvmOptions& options);

  /// A row for each class and a column for each sample; NaN for a sample that holds a NaN.
  [[nodiscard]] Eigen::MatrixXf probabilities(const Eigen::MatrixXf& features) const;
};

void to_json(nlohmann::json& json, const Classifier& classifier);
void from_json(const nlohmann::json& json, Classifier& classifier);

}  // namespace facetier
