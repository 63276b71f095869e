#include "models/score_fusion.h"

#include <cmath>

namespace facetier {
namespace {

constexpr float kLeastProbability = 1e-3F;
/// The penalty is half a nat where a classifier's log-odds spread this far.
constexpr float kUsualSpread = 15;
/// A further classifier must save this many nats.
constexpr float kLeastGain = 0.5F;
constexpr int kRounds = 3;

/// How far the scores of one example differ, as a rule.
float spread_of(const Eigen::MatrixXf& scores) {
  const Eigen::RowVectorXf centres = scores.colwise().mean();
  return std::sqrt((scores.rowwise() - centres).array().square().mean()) + 1e-6F;
}

/// `fixed`, and the multiple of `free` that gives the least loss with it.
Eigen::VectorXf line_search(const HeldOutScores& held, const Eigen::VectorXf& fixed,
                            const Eigen::VectorXf& free) {
  float factor = 1;
  float least = held.loss(fixed + free);
  for (const float step : {8.F, 3.F, 1.7F, 1.3F, 1.15F}) {
    const float from = factor;
    for (const float tried : {from * step, from / step}) {
      if (const float loss = held.loss(fixed + tried * free); loss < least) {
        least = loss;
        factor = tried;
      }
    }
  }
  return fixed + factor * free;
}

}  // namespace

Eigen::MatrixXf softmax(const Eigen::MatrixXf& logits) {
  const Eigen::RowVectorXf highest = logits.colwise().maxCoeff();
  const Eigen::ArrayXXf odds = (logits.rowwise() - highest).array().max(-60).exp();
  return odds.rowwise() / odds.colwise().sum().eval();
}

Eigen::MatrixXf HeldOutScores::logits(const Eigen::VectorXf& weights) const {
  Eigen::MatrixXf sum;
  for (Eigen::Index i = 0; i < weights.size(); ++i) {
    if (weights[i] == 0) continue;
    if (sum.size() == 0) sum.setZero(scores[i].rows(), scores[i].cols());
    sum += weights[i] * scores[i];
  }
  return sum;
}

float HeldOutScores::accuracy(const Eigen::VectorXf& weights) const {
  const Eigen::MatrixXf sum = logits(weights);
  float right = 0;
  for (Eigen::Index i = 0; i < sum.cols(); ++i) {
    int best = 0;
    sum.col(i).maxCoeff(&best);
    right += best == classes[i] ? 1 : 0;
  }
  return right / static_cast<float>(sum.cols());
}

float HeldOutScores::loss(const Eigen::VectorXf& weights) const {
  const Eigen::MatrixXf sum = logits(weights);
  const Eigen::MatrixXf probabilities = softmax(sum);
  float loss = std::pow(spread_of(sum) / kUsualSpread, 2.F) / 2;
  for (Eigen::Index i = 0; i < sum.cols(); ++i)
    loss -= std::log(probabilities(classes[i], i) + kLeastProbability);
  return loss;
}

Eigen::VectorXf HeldOutScores::calibrate(const Eigen::VectorXf& weights) const {
  return line_search(*this, 0 * weights, 3 * weights / spread_of(logits(weights)));
}

Eigen::VectorXf HeldOutScores::combine(std::span<const int> classifiers) const {
  const auto cost = [&](const Eigen::VectorXf& weights) {
    return loss(weights) + kLeastGain * static_cast<float>((weights.array() > 0).count());
  };
  Eigen::VectorXf best;
  const auto consider = [&](const Eigen::VectorXf& weights) {
    if (best.size() == 0 || cost(weights) < cost(best)) best = weights;
  };
  std::vector<Eigen::VectorXf> alone(scores.size());
  for (const int i : classifiers) {
    alone[i] = calibrate(Eigen::VectorXf::Unit(std::ssize(scores), i));
    consider(alone[i]);
  }
  for (int round = 0; round < kRounds; ++round) {
    for (const int i : classifiers) {
      Eigen::VectorXf others = best;
      others[i] = 0;
      if (others.isZero(0)) continue;
      consider(calibrate(others));
      for (const float kept : {1.F, 0.6F})
        consider(line_search(*this, kept * others, alone[i] / 2));
    }
  }
  return best;
}

}  // namespace facetier
