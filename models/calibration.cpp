#include "models/calibration.h"

#include <Eigen/Cholesky>

namespace facetier {

Eigen::Vector2f fit_sigmoid(const Eigen::VectorXf& decisions, const Eigen::VectorXf& signs,
                            const Eigen::Vector2f& usual) {
  const auto positives = static_cast<float>((signs.array() > 0).count());
  const float negatives = static_cast<float>(signs.size()) - positives;
  const Eigen::ArrayXf targets =
      (signs.array() > 0)
          .select(Eigen::ArrayXf::Constant(signs.size(), (positives + 1) / (positives + 2)),
                  1 / (negatives + 2));
  Eigen::MatrixX2f inputs(decisions.size(), 2);
  inputs << decisions, Eigen::VectorXf::Ones(decisions.size());

  constexpr float kPull = 1;
  Eigen::Vector2f line = Eigen::Vector2f::Zero();
  for (int step = 0; step < 50; ++step) {
    const Eigen::ArrayXf p = (inputs * line).array().logistic();
    const Eigen::Matrix2f curvature =
        inputs.transpose() * (p * (1 - p)).matrix().asDiagonal() * inputs;
    const Eigen::Vector2f gradient =
        inputs.transpose() * (p - targets).matrix() + kPull * (line - usual);
    line -= 0.5F * (curvature + kPull * Eigen::Matrix2f::Identity()).ldlt().solve(gradient);
  }
  return line;
}

}  // namespace facetier
