#include "models/modes.h"

#include <Eigen/Cholesky>

#include "models/eigen_json.h"

namespace facetier {
namespace {

/// Ridge regression. Where the nuisance varies little, or in few samples, what goes with it is
/// more likely chance than its effect.
Eigen::MatrixXf regress(const Eigen::MatrixXf& samples, const Eigen::MatrixXf& centred_terms) {
  constexpr float kRidge = 100;
  constexpr float kRidgePerSample = 0.1F;
  Eigen::MatrixXf scatter = centred_terms.lazyProduct(centred_terms.transpose());
  scatter.diagonal().array() += kRidge + kRidgePerSample * static_cast<float>(samples.cols());
  const Eigen::MatrixXf weights = scatter.llt().solve(centred_terms);
  return samples.lazyProduct(weights.transpose());
}

void keep_variance(Pca& pca) {
  const float total = pca.deviations.squaredNorm();
  Eigen::Index kept = std::min<Eigen::Index>(Modes::kLeastCount, pca.deviations.size());
  while (kept < pca.deviations.size() &&
         pca.deviations.head(kept).squaredNorm() < Modes::kVarianceKept * total) {
    ++kept;
  }
  pca.keep(kept);
}

void order_by_gauges(Pca& pca, const Eigen::MatrixXf& gauges) {
  const Eigen::Index count = pca.deviations.size();
  for (Eigen::Index place = 0; place < std::min(gauges.cols(), count); ++place) {
    const Eigen::VectorXf effects =
        pca.components.transpose().lazyProduct(gauges.col(place)).cwiseProduct(pca.deviations);
    Eigen::Index best = 0;
    effects.tail(count - place).cwiseAbs().maxCoeff(&best);
    best += place;
    if (effects[best] < 0) pca.components.col(best) *= -1;
    for (; best > place; --best) {
      pca.components.col(best).swap(pca.components.col(best - 1));
      std::swap(pca.deviations[best], pca.deviations[best - 1]);
    }
  }
}

}  // namespace

Modes Modes::fit(const Eigen::MatrixXf& samples, const Eigen::MatrixXf& nuisances,
                 const Eigen::MatrixXf& gauges) {
  Modes modes;
  modes.usual_nuisance = nuisances.rowwise().mean();
  const Eigen::MatrixXf terms = nuisances.colwise() - modes.usual_nuisance;
  modes.nuisance_effects = regress(samples, terms);
  const Eigen::MatrixXf freed = samples - modes.nuisance_effects.lazyProduct(terms);

  modes.pca = Pca::fit(freed, static_cast<int>(freed.rows()));
  keep_variance(modes.pca);
  order_by_gauges(modes.pca, gauges);
  return modes;
}

Eigen::VectorXf Modes::encode(const Eigen::VectorXf& sample, const Eigen::VectorXf& nuisance,
                              Eigen::Index wanted) const {
  Eigen::VectorXf centred = sample - pca.mean;
  for (Eigen::Index term = 0; term < nuisance.size(); ++term)
    centred -= (nuisance[term] - usual_nuisance[term]) * nuisance_effects.col(term);
  Eigen::VectorXf parameters = Eigen::VectorXf::Zero(wanted);
  for (Eigen::Index mode = 0; mode < std::min(wanted, count()); ++mode) {
    parameters[mode] =
        std::clamp(pca.components.col(mode).dot(centred) / pca.deviations[mode], -kLimit, kLimit);
  }
  return parameters;
}

Eigen::VectorXf Modes::departure(const Eigen::VectorXf& parameters) const {
  return pca.components * parameters.cwiseProduct(pca.deviations);
}

void to_json(nlohmann::json& json, const Modes& modes) {
  json = {{"pca", modes.pca},
          {"nuisance_effects", modes.nuisance_effects},
          {"usual_nuisance", modes.usual_nuisance}};
}

void from_json(const nlohmann::json& json, Modes& modes) {
  json.at("pca").get_to(modes.pca);
  json.at("nuisance_effects").get_to(modes.nuisance_effects);
  json.at("usual_nuisance").get_to(modes.usual_nuisance);
  if (modes.nuisance_effects.rows() != modes.pca.mean.size() ||
      modes.nuisance_effects.cols() != modes.usual_nuisance.size()) {
    throw std::runtime_error("its modes do not fit together");
  }
}

}  // namespace facetier
