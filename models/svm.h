#pragma once

#include <Eigen/Core>
#include <nlohmann/json_fwd.hpp>

namespace facetier {

struct SvmOptions {
  /// The cost of a training error, against smoothness.
  double cost = 1;
  /// Of the Gaussian kernel; 0 for a linear machine.
  float gamma = 0;
  /// Regression: errors below this cost nothing.
  double tolerance = 0.1;
  /// Classification: how much more an error on a positive sample costs.
  double positive_weight = 1;
};

/// A support vector machine. It is trained by libsvm and kept as dense matrices, which evaluate
/// many times faster than libsvm's sparse lists. Samples are columns.
struct Svm {
  float gamma = 0;
  /// A linear machine has a single one: its normal.
  Eigen::MatrixXf support;
  Eigen::VectorXf weights;
  float bias = 0;

  static Svm regression(const Eigen::MatrixXf& samples, const Eigen::VectorXf& targets,
                        const SvmOptions& options);
  /// Targets are 1 and -1, and both occur.
  static Svm classifier(const Eigen::MatrixXf& samples, const Eigen::VectorXf& targets,
                        const SvmOptions& options);

  /// The estimate, or the decision value, for each sample.
  [[nodiscard]] Eigen::VectorXf evaluate(const Eigen::MatrixXf& samples) const;
};

void to_json(nlohmann::json& json, const Svm& svm);
void from_json(const nlohmann::json& json, Svm& svm);

}  // namespace facetier
