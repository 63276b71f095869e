#include "models/discriminant.h"

#include <Eigen/Eigenvalues>

namespace facetier {

Eigen::MatrixXf discriminant_axes(const Eigen::MatrixXf& within, const Eigen::MatrixXf& between,
                                  Eigen::Index count) {
  // A feature that never varies would make the covariance singular.
  Eigen::MatrixXf spread = within;
  spread.diagonal().array() += 1e-5F * (within + between).diagonal().mean() + 1e-12F;
  const Eigen::GeneralizedSelfAdjointEigenSolver<Eigen::MatrixXf> solver(between, spread);
  return solver.eigenvectors().rightCols(count).rowwise().reverse().transpose();
}

}  // namespace facetier
