#pragma once

#include <cstdint>

namespace facetier {

/// Output channels are stored and computed in panels of this many.
inline constexpr int kPanelChannels = 16;

/// A square picture of interleaved channels.
struct FeatureMap {
  const float* values = nullptr;
  int side = 0;
  int channels = 0;
};

/// The block that the face networks are built from: an optional 3x3 depthwise filter, a
/// convolution, an optional shortcut and a PReLU.
///
/// ONNX Runtime makes five passes over memory for these steps, and has no blocked PReLU. In one
/// pass they take little more than half the time.
struct FusedLayer {
  FeatureMap input;
  /// May have fewer channels than the output. At twice the output's side, it is max-pooled.
  FeatureMap shortcut;
  const float* depthwise = nullptr;  ///< [9][input channel], or none
  /// [panel][window row][window column][input channel][16], in the half precision that they are
  /// published in. The small layers spend their time fetching these.
  const std::uint16_t* weights = nullptr;
  const float* bias = nullptr;
  const float* slope = nullptr;  ///< Of the activation below zero
  int output_channels = 0;
  int window = 1;  ///< Of the convolution, which is unpadded; 1 after a depthwise filter
  int stride = 1;

  [[nodiscard]] int output_side() const { return (input.side - window) / stride + 1; }
};

void run_fused_layer(const FusedLayer& layer, float* output);

}  // namespace facetier
