#pragma once

#include <Eigen/Core>
#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <vector>

namespace facetier {

/// Residual convolutions through time, each with its taps twice as far apart as the one before, so
/// that a few layers see far. A series has a column for each step.
struct TemporalNetwork {
  /// The first and last act on single steps; see dense_layer.h.
  std::vector<Eigen::MatrixXf> layers;

  struct Options {
    int inputs = 1;
    int outputs = 1;
    int channels = 24;
    /// With n of them, an output depends on 2^n - 1 steps before it and as many after.
    int convolutions = 5;
    int batches = 1000;
    int seed = 1;
  };
  struct Batch {
    Eigen::MatrixXf series;
    /// The gradient of the loss by the outputs.
    std::function<Eigen::MatrixXf(const Eigen::MatrixXf& outputs)> errors;
  };

  /// The same batches give the same result.
  static TemporalNetwork fit(const Options& options, const std::function<Batch()>& next_batch);

  [[nodiscard]] Eigen::MatrixXf evaluate(const Eigen::MatrixXf& series) const;
};

void to_json(nlohmann::json& json, const TemporalNetwork& network);
void from_json(const nlohmann::json& json, TemporalNetwork& network);

}  // namespace facetier
