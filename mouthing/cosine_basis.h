#pragma once

#include <Eigen/Core>
#include <cmath>
#include <numbers>

namespace facetier {

/// The first `count` rows of the discrete cosine transform of `size` values. The first row takes
/// their mean.
inline Eigen::MatrixXf cosine_basis(int count, int size) {
  return Eigen::MatrixXf::NullaryExpr(count, size, [size](Eigen::Index row, Eigen::Index column) {
    return static_cast<float>(std::cos(std::numbers::pi * row * (column + 0.5) / size) / size);
  });
}

}  // namespace facetier
