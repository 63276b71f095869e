#include "models/dense_layer.h"

namespace facetier {

using Eigen::MatrixXf;

MatrixXf apply_layer(const MatrixXf& layer, const Eigen::Ref<const MatrixXf>& inputs) {
  MatrixXf sums = layer.leftCols(inputs.rows()) * inputs;
  sums.colwise() += layer.col(inputs.rows());
  return sums;
}

MatrixXf random_layer(Eigen::Index units, Eigen::Index inputs, cv::RNG& random) {
  return MatrixXf::NullaryExpr(units, inputs + 1, [&] {
    return static_cast<float>(random.gaussian(1 / std::sqrt(inputs)));
  });
}

LayerOptimiser::LayerOptimiser(MatrixXf& layer, float weight_decay)
    : layer_(layer), weight_decay_(weight_decay), mean_(0 * layer), square_(0 * layer) {}

void LayerOptimiser::step(const MatrixXf& errors, const MatrixXf& inputs, float rate) {
  MatrixXf gradient(layer_.rows(), layer_.cols());
  gradient << errors * inputs.transpose(), errors.rowwise().sum();
  mean_ += 0.1F * (gradient.array() - mean_);
  square_ += 0.01F * (gradient.array().square() - square_);
  layer_.array() -= rate * (mean_ / (square_.sqrt() + 1e-8F) + weight_decay_ * layer_.array());
}

}  // namespace facetier
