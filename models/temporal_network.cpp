#include "models/temporal_network.h"

#include <nlohmann/json.hpp>

#include "models/dense_layer.h"
#include "models/packed_matrix.h"

namespace facetier {
namespace {

using Eigen::Index;
using Eigen::MatrixXf;

constexpr Index kTaps = 3;
constexpr size_t kMostLayers = 12;
constexpr float kLearningRate = 5e-3F;
constexpr float kWeightDecay = 0.05F;

Index spacing_of(size_t layer, Index steps) { return std::min(Index{1} << (layer - 1), steps); }

/// Each step with those `spacing` before and after it, rectified; zero beyond the ends.
MatrixXf taps(const MatrixXf& state, Index spacing) {
  const Index rows = state.rows();
  const Index inside = state.cols() - spacing;
  MatrixXf all = MatrixXf::Zero(kTaps * rows, state.cols());
  all.topRightCorner(rows, inside) = state.leftCols(inside).cwiseMax(0);
  all.middleRows(rows, rows) = state.cwiseMax(0);
  all.bottomLeftCorner(rows, inside) = state.rightCols(inside).cwiseMax(0);
  return all;
}

/// Takes errors of the taps back to the steps that they came from.
MatrixXf from_taps(const MatrixXf& errors, const MatrixXf& tapped, Index spacing) {
  const Index rows = errors.rows() / kTaps;
  const Index inside = errors.cols() - spacing;
  MatrixXf sum = errors.middleRows(rows, rows);
  sum.leftCols(inside) += errors.topRightCorner(rows, inside);
  sum.rightCols(inside) += errors.bottomLeftCorner(rows, inside);
  return sum.cwiseProduct(tapped.middleRows(rows, rows).cwiseSign());
}

/// `inputs` has a place for what each layer after the first is given, or only one for them all.
MatrixXf forward(std::span<const MatrixXf> layers, const MatrixXf& series,
                 std::span<MatrixXf> inputs) {
  MatrixXf state = apply_layer(layers[0], series);
  for (size_t i = 1; i + 1 < layers.size(); ++i) {
    MatrixXf& input = inputs[i % inputs.size()] = taps(state, spacing_of(i, state.cols()));
    state += apply_layer(layers[i], input);
  }
  return apply_layer(layers.back(), inputs.back() = state.cwiseMax(0));
}

}  // namespace

TemporalNetwork TemporalNetwork::fit(const Options& options,
                                     const std::function<Batch()>& next_batch) {
  cv::RNG random(options.seed);
  TemporalNetwork network{{random_layer(options.channels, options.inputs, random)}};
  std::vector<MatrixXf>& layers = network.layers;
  for (int i = 0; i < options.convolutions; ++i)
    layers.push_back(random_layer(options.channels, kTaps * options.channels, random));
  layers.emplace_back(0.1F * random_layer(options.outputs, options.channels, random));
  std::vector<LayerOptimiser> optimisers;
  optimisers.reserve(layers.size());
  for (MatrixXf& layer : layers) optimisers.emplace_back(layer, kWeightDecay);

  std::vector<MatrixXf> inputs(layers.size());
  for (int number = 0; number < options.batches; ++number) {
    const float rate =
        kLearningRate * (1 - static_cast<float>(number) / static_cast<float>(options.batches));
    const auto pass_back = [&](size_t layer, const MatrixXf& errors) {
      MatrixXf passed = layers[layer].leftCols(inputs[layer].rows()).transpose() * errors;
      optimisers[layer].step(errors, inputs[layer], rate);
      return passed;
    };
    const Batch batch = next_batch();
    MatrixXf errors = batch.errors(forward(layers, batch.series, inputs));
    errors = pass_back(layers.size() - 1, errors).cwiseProduct(inputs.back().cwiseSign());
    for (size_t i = layers.size() - 2; i > 0; --i)
      errors += from_taps(pass_back(i, errors), inputs[i], spacing_of(i, errors.cols()));
    optimisers[0].step(errors, batch.series, rate);
  }
  return network;
}

MatrixXf TemporalNetwork::evaluate(const MatrixXf& series) const {
  // A piece at a time, which stays in the processor's cache.
  constexpr Index kPiece = 1024;
  const Index reach = Index{1} << (layers.size() - 2);
  MatrixXf outputs(layers.back().rows(), series.cols());
  MatrixXf input;
  for (Index begin = 0; begin < series.cols(); begin += kPiece) {
    const Index first = std::max<Index>(begin - reach, 0);
    const Index end = std::min(begin + kPiece + reach, series.cols());
    const Index count = std::min(kPiece, series.cols() - begin);
    outputs.middleCols(begin, count) =
        forward(layers, series.middleCols(first, end - first), {&input, 1})
            .middleCols(begin - first, count);
  }
  return outputs;
}

void to_json(nlohmann::json& json, const TemporalNetwork& network) {
  for (const MatrixXf& layer : network.layers) json.push_back(pack_matrix(layer));
}

void from_json(const nlohmann::json& json, TemporalNetwork& network) {
  std::vector<MatrixXf>& layers = network.layers;
  for (const auto& layer : json) layers.push_back(unpack_matrix(layer));
  bool fits = layers.size() >= 2 && layers.size() <= kMostLayers &&
              layers.back().cols() == layers[0].rows() + 1;
  for (size_t i = 1; i + 1 < layers.size(); ++i)
    fits &=
        layers[i].rows() == layers[0].rows() && layers[i].cols() == kTaps * layers[0].rows() + 1;
  if (!fits) throw std::runtime_error("its layers do not fit together");
}

}  // namespace facetier
