#include "models/perceptron.h"

#include "models/dense_layer.h"
#include "models/eigen_json.h"

namespace facetier {
namespace {

using Eigen::MatrixXf;

constexpr int kBatch = 256;
constexpr float kLearningRate = 3e-3F;
constexpr float kWeightDecay = 0.02F;

MatrixXf logistic(const MatrixXf& sums) { return (1 + (-sums).array().exp()).inverse(); }

}  // namespace

Perceptron Perceptron::fit(const MatrixXf& samples, const MatrixXf& targets, int hidden_units,
                           int passes) {
  const Eigen::VectorXf mean = samples.rowwise().mean();
  Eigen::VectorXf scale = Eigen::VectorXf::Zero(mean.size());
  for (const auto sample : samples.colwise()) scale += (sample - mean).cwiseAbs2();
  scale = (scale.array() / static_cast<float>(samples.cols()) + 1e-6F).rsqrt();

  cv::RNG random(1);
  Perceptron net{random_layer(hidden_units, samples.rows(), random),
                 random_layer(targets.rows(), hidden_units, random)};
  LayerOptimiser hidden_optimiser(net.hidden, kWeightDecay);
  LayerOptimiser output_optimiser(net.output, kWeightDecay);

  MatrixXf inputs(samples.rows(), kBatch);
  MatrixXf wanted(targets.rows(), kBatch);
  const Eigen::Index steps = passes * samples.cols() / kBatch;
  for (Eigen::Index step = 0; step < steps; ++step) {
    for (int i = 0; i < kBatch; ++i) {
      const int pick = random.uniform(0, static_cast<int>(samples.cols()));
      inputs.col(i) = (samples.col(pick) - mean).cwiseProduct(scale);
      wanted.col(i) = targets.col(pick);
    }
    const MatrixXf active = apply_layer(net.hidden, inputs).cwiseMax(0);
    const MatrixXf errors = (logistic(apply_layer(net.output, active)) - wanted) / kBatch;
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
  return logistic(apply_layer(output, apply_layer(hidden, samples).cwiseMax(0)));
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
