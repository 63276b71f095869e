#pragma once

#include <Eigen/Core>
#include <opencv2/core.hpp>

namespace facetier {

// A layer of a network is a matrix whose last column is its bias. Samples are columns.

Eigen::MatrixXf apply_layer(const Eigen::MatrixXf& layer,
                            const Eigen::Ref<const Eigen::MatrixXf>& inputs);

/// OpenCV's generator, unlike the standard distributions, is the same on every system.
Eigen::MatrixXf random_layer(Eigen::Index units, Eigen::Index inputs, cv::RNG& random);

/// Adam's running moments for one layer, which it keeps a reference to.
class LayerOptimiser {
 public:
  LayerOptimiser(Eigen::MatrixXf& layer, float weight_decay);

  /// `errors` is the loss's gradient by the layer's outputs.
  void step(const Eigen::MatrixXf& errors, const Eigen::MatrixXf& inputs, float rate);

 private:
  Eigen::MatrixXf& layer_;
  float weight_decay_;
  Eigen::ArrayXXf mean_;
  Eigen::ArrayXXf square_;
};

}  // namespace facetier
