#pragma once

#include <Eigen/Core>

namespace facetier {

/// Fisher's linear discriminants, from the covariances within and between classes: the `count` rows
/// along which the classes lie farthest apart. Along each, the variance within a class is 1.
Eigen::MatrixXf discriminant_axes(const Eigen::MatrixXf& within, const Eigen::MatrixXf& between,
                                  Eigen::Index count);

}  // namespace facetier
