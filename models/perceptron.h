#pragma once

#include <Eigen/Core>
#include <nlohmann/json_fwd.hpp>

namespace facetier {

/// One hidden layer of rectifiers, with independent probabilities as outputs. Samples are columns.
struct Perceptron {
  /// The last column of each is its bias.
  Eigen::MatrixXf hidden;
  Eigen::MatrixXf output;

  /// Minimises cross-entropy with Adam. The same data gives the same result.
  static Perceptron fit(const Eigen::MatrixXf& samples, const Eigen::MatrixXf& targets,
                        int hidden_units, int passes);

  [[nodiscard]] Eigen::MatrixXf evaluate(const Eigen::Ref<const Eigen::MatrixXf>& samples) const;
};

void to_json(nlohmann::json& json, const Perceptron& perceptron);
void from_json(const nlohmann::json& json, Perceptron& perceptron);

}  // namespace facetier
