#pragma once

#include <Eigen/Core>
#include <nlohmann/json_fwd.hpp>

namespace facetier {

/// Principal components. Samples are columns.
struct Pca {
  Eigen::VectorXf mean;
  /// Unit columns, by falling variance. Each has its largest entry positive, so signs are stable.
  Eigen::MatrixXf components;
  /// The standard deviation along each component.
  Eigen::VectorXf deviations;

  /// Keeps components until they hold `variance_share`, but no more than `most`.
  static Pca fit(const Eigen::MatrixXf& samples, int most, float variance_share = 1);

  /// Scores, in standard deviations.
  [[nodiscard]] Eigen::MatrixXf encode(const Eigen::MatrixXf& samples) const;

  /// Drops the components after these.
  void keep(Eigen::Index count);
};

void to_json(nlohmann::json& json, const Pca& pca);
void from_json(const nlohmann::json& json, Pca& pca);

}  // namespace facetier
