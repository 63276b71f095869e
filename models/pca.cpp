#include "models/pca.h"

#include <Eigen/Eigenvalues>

#include "models/eigen_json.h"

namespace facetier {

Pca Pca::fit(const Eigen::MatrixXf& samples, int most, float variance_share) {
  Pca pca;
  pca.mean = samples.rowwise().mean();
  const Eigen::MatrixXf centred = samples.colwise() - pca.mean;
  // With fewer samples than dimensions, their inner products give the same components for less.
  const bool few = samples.cols() < samples.rows();
  const Eigen::MatrixXf scatter =
      few ? Eigen::MatrixXf(centred.transpose() * centred) : centred * centred.transpose();
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXf> solver(scatter);
  const Eigen::VectorXf energies = solver.eigenvalues().reverse();

  // Anything this far below the first component, or below the samples' own size, is rounding.
  const float noise = std::max(1e-6F * energies[0], 1e-11F * samples.squaredNorm());
  Eigen::Index kept = 0;
  while (kept < std::min<Eigen::Index>(most, energies.size()) && energies[kept] > noise &&
         energies.head(kept).sum() < variance_share * energies.sum()) {
    ++kept;
  }
  pca.components = solver.eigenvectors().rightCols(kept).rowwise().reverse();
  if (few) pca.components = centred * pca.components;
  for (auto component : pca.components.colwise()) {
    component.normalize();
    if (component.maxCoeff() < -component.minCoeff()) component *= -1;
  }
  pca.deviations = (energies.head(kept) / static_cast<float>(samples.cols())).cwiseSqrt();
  return pca;
}

Eigen::MatrixXf Pca::encode(const Eigen::MatrixXf& samples) const {
  return deviations.cwiseInverse().asDiagonal() *
         (components.transpose() * (samples.colwise() - mean));
}

void Pca::keep(Eigen::Index count) {
  count = std::min(count, deviations.size());
  components.conservativeResize(Eigen::NoChange, count);
  deviations.conservativeResize(count);
}

void to_json(nlohmann::json& json, const Pca& pca) {
  json = {{"mean", pca.mean}, {"components", pca.components}, {"deviations", pca.deviations}};
}

void from_json(const nlohmann::json& json, Pca& pca) {
  json.at("mean").get_to(pca.mean);
  json.at("components").get_to(pca.components);
  json.at("deviations").get_to(pca.deviations);
  if (pca.components.rows() != pca.mean.size() || pca.components.cols() != pca.deviations.size() ||
      (pca.deviations.array() <= 0).any()) {
    throw std::runtime_error("its principal components do not fit together");
  }
}

}  // namespace facetier
