#pragma once

#include <Eigen/Core>

namespace facetier {

/// Platt's method: the slope and offset that turn decision values into log-odds. `signs` are
/// positive for the class. A pull toward `usual` keeps a handful of examples from overturning it.
Eigen::Vector2f fit_sigmoid(const Eigen::VectorXf& decisions, const Eigen::VectorXf& signs,
                            const Eigen::Vector2f& usual);

}  // namespace facetier
