#include "models/classifier.h"

#include <Eigen/Dense>
#include <algorithm>
#include <map>

#include "models/calibration.h"
#include "models/eigen_json.h"
#include "models/folds.h"

namespace facetier {
namespace {

using Eigen::placeholders::all;

constexpr float kVarianceKept = 0.995F;
/// Of a few signals, and of a long vector.
constexpr int kMostComponents = 24;
constexpr int kMostOfMany = 64;
constexpr int kCalibrationFolds = 5;

Eigen::MatrixXf project(const Classifier& classifier, const Eigen::MatrixXf& features) {
  return classifier.pca.deviations.asDiagonal() *
         classifier.pca.encode(classifier.feature_scales.asDiagonal() * features);
}

bool has_both_signs(const Eigen::VectorXf& signs) {
  return signs.size() > 0 && signs.maxCoeff() > 0 && signs.minCoeff() < 0;
}

Svm fit_pair(const Examples& pair, const Eigen::VectorXf& signs, SvmOptions options) {
  // Half-way to balanced classes: a rare state counts, but not as if it were common.
  options.positive_weight = std::sqrt(static_cast<double>((signs.array() < 0).count()) /
                                      static_cast<double>((signs.array() > 0).count()));
  Svm machine = Svm::classifier(pair.features, signs, options);

  Eigen::VectorXf decisions = machine.evaluate(pair.features);
  const std::vector<int> folds = assign_folds(pair.groups, kCalibrationFolds);
  for (int fold = 0; fold <= std::ranges::max(folds); ++fold) {
    const std::vector<int> seen = fold_members(folds, fold, false);
    const std::vector<int> unseen = fold_members(folds, fold, true);
    if (!has_both_signs(signs(seen))) continue;
    decisions(unseen) = Svm::classifier(pair.features(all, seen), signs(seen), options)
                            .evaluate(pair.features(all, unseen));
  }
  // Without examples, the machine's own margin holds.
  const Eigen::Vector2f line = fit_sigmoid(decisions, signs, {2, 0});
  machine.weights *= line[0];
  machine.bias = machine.bias * line[0] + line[1];
  return machine;
}

}  // namespace

Examples Examples::subset(std::span<const int> picks) const {
  Examples part{.features = features(all, picks)};
  for (const int pick : picks) {
    part.classes.push_back(classes[pick]);
    part.groups.push_back(groups[pick]);
  }
  return part;
}

Classifier Classifier::fit(const Examples& examples, int class_count, const SvmOptions& options) {
  Classifier classifier{.class_shares = Eigen::VectorXf::Zero(class_count)};
  for (const int label : examples.classes) classifier.class_shares[label] += 1;
  classifier.class_shares /= classifier.class_shares.sum();
  const Eigen::MatrixXf centred = examples.features.colwise() - examples.features.rowwise().mean();
  classifier.feature_scales = (centred.array().square().rowwise().mean() + 1e-9F).rsqrt();
  classifier.pca = Pca::fit(classifier.feature_scales.asDiagonal() * examples.features,
                            examples.features.rows() > kMostOfMany ? kMostOfMany : kMostComponents,
                            kVarianceKept);
  const Examples projected{project(classifier, examples.features), examples.classes,
                           examples.groups};

  for (int winner = 1; winner < class_count; ++winner) {
    for (int loser = 0; loser < winner; ++loser) {
      std::vector<int> picks = fold_members(examples.classes, winner, true);
      const auto winners = std::ssize(picks);
      std::ranges::copy(fold_members(examples.classes, loser, true), std::back_inserter(picks));
      Eigen::VectorXf signs = -Eigen::VectorXf::Ones(std::ssize(picks));
      signs.head(winners).setOnes();
      if (!has_both_signs(signs)) continue;
      classifier.pairs.push_back(
          {winner, loser, fit_pair(projected.subset(picks), signs, options)});
    }
  }
  return classifier;
}

Eigen::MatrixXf Classifier::probabilities(const Eigen::MatrixXf& features) const {
  // Price's coupling of pairwise odds: 1 / p is 1 plus the sum of the odds against a class.
  constexpr float kSurest = 20;
  std::vector<Eigen::Index> known;
  for (Eigen::Index i = 0; i < features.cols(); ++i) {
    if (!features.col(i).hasNaN()) known.push_back(i);
  }
  const Eigen::MatrixXf scores = project(*this, features(all, known));
  Eigen::ArrayXXf against = Eigen::ArrayXXf::Zero(class_shares.size(), scores.cols());
  for (const PairClassifier& pair : pairs) {
    const Eigen::ArrayXf odds =
        pair.machine.evaluate(scores).array().max(-kSurest).min(kSurest).exp();
    against.row(pair.loser) += odds;
    against.row(pair.winner) += odds.inverse();
  }
  const Eigen::ArrayXXf shares = (against > 0).select((1 + against).inverse(), 0);
  Eigen::MatrixXf result = Eigen::MatrixXf::Constant(shares.rows(), features.cols(), std::nanf(""));
  result(all, known) = (shares.rowwise() / shares.colwise().sum().eval()).matrix();
  return result;
}

// NOLINTNEXTLINE(misc-use-internal-linkage): found by argument-dependent lookup
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Classifier::PairClassifier, winner, loser, machine)

void to_json(nlohmann::json& json, const Classifier& classifier) {
  json = {{"shares", classifier.class_shares},
          {"scales", classifier.feature_scales},
          {"pca", classifier.pca},
          {"contests", classifier.pairs}};
}

void from_json(const nlohmann::json& json, Classifier& classifier) {
  classifier = {json.at("shares").get<Eigen::VectorXf>(), json.at("scales").get<Eigen::VectorXf>(),
                json.at("pca"), json.at("contests")};
  const auto fits = [&](const Classifier::PairClassifier& pair) {
    return pair.loser >= 0 && pair.loser < pair.winner &&
           pair.winner < classifier.class_shares.size() &&
           pair.machine.support.rows() == classifier.pca.deviations.size();
  };
  if (classifier.feature_scales.size() != classifier.pca.mean.size() || classifier.pairs.empty() ||
      !std::ranges::all_of(classifier.pairs, fits)) {
    throw std::runtime_error("its parts do not fit together");
  }
}

}  // namespace facetier
