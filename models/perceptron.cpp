#include "models/perceptron.h"

#include <opencv2/core.hpp>

#include "models/eigen_json.h"

namespace facetier {
namespace {

using Eigen::MatrixXf;

constexpr int kBatch = 256;
constexpr float kLearningRate = 3e-3F;
constexpr float kWeightDecay = 0.02F;

MatrixXf apply(const MatrixXf& layer, const Eigen::Ref<const MatrixXf>& inputs) {
  MatrixXf sums = layer.leftCols(inputs.rows()) * inputs;
  sums.colwise() += layer.col(inputs.rows());
  return sums;
}

MatrixXf logistic(const MatrixXf& sums) { return (1 + (-sums).array().exp()).inverse(); }

/// Adam's running moments for one layer.
class Optimiser {
 public:
  explicit Optimiser(MatrixXf& layer) : layer_(layer), mean_(0 * layer), square_(0 * layer) {}

  void step(const MatrixXf& errors, const MatrixXf& inputs, float rate) {
    MatrixXf gradient(layer_.rows(), layer_.cols());
    gradient << errors * inputs.transpose(), errors.rowwise().sum();
    mean_ += 0.1F * (gradient.array() - mean_);
    square_ += 0.01F * (gradient.array().square() - square_);
    layer_.array() -= rate * (mean_ / (square_.sqrt() + 1e-8F) + kWeightDecay * layer_.array());
  }

 private:
  MatrixXf& layer_;
  Eigen::ArrayXXf mean_;
  Eigen::ArrayXXf square_;
};

}  // namespace

Perceptron Perceptron::fit(const MatrixXf& samples, const MatrixXf& targets, int hidden_units,
                           int passes) {
  const Eigen::VectorXf mean = samples.rowwise().mean();
  Eigen::VectorXf scale = Eigen::VectorXf::Zero(mean.size());
  for (const auto sample : samples.colwise()) scale += (sample - mean).cwiseAbs2();
  scale = (scale.array() / static_cast<float>(samples.cols()) + 1e-6F).rsqrt();

  // OpenCV's generator, unlike the standard distributions, is the same on every system.
  cv::RNG random(1);
  const auto random_layer = [&](Eigen::Index units, Eigen::Index inputs) -> MatrixXf {
    return MatrixXf::NullaryExpr(units, inputs + 1, [&] {
      return static_cast<float>(random.gaussian(1 / std::sqrt(inputs)));
    });
  };
  Perceptron net{random_layer(hidden_units, samples.rows()),
                 random_layer(targets.rows(), hidden_units)};
  Optimiser hidden_optimiser(net.hidden);
  Optimiser output_optimiser(net.output);

  MatrixXf inputs(samples.rows(), kBatch);
  MatrixXf wanted(targets.rows(), kBatch);
  const Eigen::Index steps = passes * samples.cols() / kBatch;
  for (Eigen::Index step = 0; step < steps; ++step) {
    for (int i = 0; i < kBatch; ++i) {
      const int pick = random.uniform(0, static_cast<int>(samples.cols()));
      inputs.col(i) = (samples.col(pick) - mean).cwiseProduct(scale);
      wanted.col(i) = targets.col(pick);
    }
    const MatrixXf active = apply(net.hidden, inputs).cwiseMax(0);
    const MatrixXf errors = (logistic(apply(net.output, active)) - wanted) / kBatch;
    const MatrixXf passed_back = net.output.leftCols(hidden_units).transpose() * errors;
    const float rate = kLearningRate * (1 - static_cast<float>(step) / static_cast<float>(steps));
    output_optimiser.step(errors, active, rate);
    hidden_optimiser.step((active.array() > 0).select(passed_back, 0), inputs, rate);
  }

  // The standardisation of the inputs becomes part of the first layer.
  net.hidden.leftCols(mean.size()) *= scale.asDiagonal();
  net.hidden.rightCols<1>() -= net.hidden.leftCols(mean.size()) * mean;
  return net;
}

MatrixXf Perceptron::evaluate(const Eigen::Ref<const MatrixXf>& samples) const {
  return logistic(apply(output, apply(hidden, samples).cwiseMax(0)));
}

void to_json(nlohmann::json& json, const Perceptron& perceptron) {
  json = {{"hidden", perceptron.hidden}, {"output", perceptron.output}};
}

void from_json(const nlohmann::json& json, Perceptron& perceptron) {
  json.at("hidden").get_to(perceptron.hidden);
  json.at("output").get_to(perceptron.output);
  if (perceptron.output.cols() != perceptron.hidden.rows() + 1) {
    throw std::runtime_error("its layers do not fit together");
  }
}

}  // namespace facetier
