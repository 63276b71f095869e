#pragma once

#include "models/pca.h"

namespace facetier {

/// The shape half or the appearance half of an active appearance model: the principal modes of
/// samples from which the effect of a nuisance, such as the head's pose, has been taken out.
struct Modes {
  static constexpr float kVarianceKept = 0.95F;
  /// Parameters lie within this many standard deviations of the mean.
  static constexpr float kLimit = 3;
  /// Kept even if fewer would hold the variance.
  static constexpr int kLeastCount = 4;

  /// The modes that the gauges of `fit` pick come first, and the others by falling variance.
  Pca pca;
  /// How a sample changes with each term of the nuisance, from the terms' usual values.
  Eigen::MatrixXf nuisance_effects;
  Eigen::VectorXf usual_nuisance;

  /// Samples and their nuisance terms are columns. So are `gauges`, which are linear measures of a
  /// sample. The first mode is the one that moves the first gauge most, and it raises it; and so
  /// on. That keeps a mode's number and sign alike from one fit to the next.
  static Modes fit(const Eigen::MatrixXf& samples, const Eigen::MatrixXf& nuisances,
                   const Eigen::MatrixXf& gauges);

  [[nodiscard]] Eigen::Index count() const { return pca.deviations.size(); }

  /// The first `wanted` parameters, in standard deviations. Those past `count()` are 0.
  [[nodiscard]] Eigen::VectorXf encode(const Eigen::VectorXf& sample,
                                       const Eigen::VectorXf& nuisance, Eigen::Index wanted) const;
  /// What `count()` parameters add to the mean.
  [[nodiscard]] Eigen::VectorXf departure(const Eigen::VectorXf& parameters) const;
};

void to_json(nlohmann::json& json, const Modes& modes);
void from_json(const nlohmann::json& json, Modes& modes);

}  // namespace facetier
