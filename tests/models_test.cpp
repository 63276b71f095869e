#include "models/classifier.h"
#include "models/network/fused_layer.h"
#include "tests/support/property.h"

namespace facetier {
namespace {

/// One output value, by the definition.
float plain_layer(const FusedLayer& layer, int y, int x, int channel) {
  const auto at = [](const FeatureMap& map, int row, int column, int c) {
    const bool inside =
        row >= 0 && column >= 0 && row < map.side && column < map.side && c < map.channels;
    return inside ? map.values[(row * map.side + column) * map.channels + c] : 0;
  };
  const int depth = layer.window * layer.window * layer.input.channels;
  float sum = layer.bias[channel];
  for (int k = 0; k < depth; ++k) {
    const int c = k % layer.input.channels;
    const int cell = k / layer.input.channels;
    float value = layer.depthwise != nullptr
                      ? 0
                      : at(layer.input, y * layer.stride + cell / layer.window,
                           x * layer.stride + cell % layer.window, c);
    for (int tap = 0; layer.depthwise != nullptr && tap < 9; ++tap) {
      const int padding = 2 - layer.stride;
      value += layer.depthwise[tap * layer.input.channels + c] *
               at(layer.input, y * layer.stride + tap / 3 - padding,
                  x * layer.stride + tap % 3 - padding, c);
    }
    sum += value * Eigen::numext::bit_cast<Eigen::half>(
                       layer.weights[(channel / 16 * depth + k) * 16 + channel % 16]);
  }
  const int pool = layer.shortcut.side / layer.output_side();
  float shortcut = at(layer.shortcut, y * pool, x * pool, channel);
  for (int i = 1; i < pool * pool; ++i)
    shortcut = std::max(shortcut, at(layer.shortcut, y * pool + i / 2, x * pool + i % 2, channel));
  sum += shortcut;
  return sum < 0 ? sum * layer.slope[channel] : sum;
}

TEST(FusedLayer, EqualsThePlainArithmetic) {
  for_random_cases(60, [](cv::RNG& random) {
    const bool separable = random.uniform(0, 3) > 0;
    const int side = 2 * random.uniform(2, 8);
    const int channels = separable ? 16 * random.uniform(1, 3) : 3;
    const Eigen::MatrixXf input = noise(random, side * side * channels);
    const Eigen::MatrixXf numbers = noise(random, 48 * 9 * 32, 4);
    const Eigen::VectorX<std::uint16_t> halves = numbers.col(1).unaryExpr(
        [](float value) { return Eigen::numext::bit_cast<std::uint16_t>(Eigen::half(value)); });
    const FeatureMap map{input.data(), side, channels};
    const FusedLayer layer{.input = map,
                           .shortcut = separable ? map : FeatureMap{},
                           .depthwise = separable ? numbers.col(0).data() : nullptr,
                           .weights = halves.data(),
                           .bias = numbers.col(2).data(),
                           .slope = numbers.col(3).data(),
                           .output_channels = 16 * random.uniform(2, 4),
                           .window = separable ? 1 : random.uniform(1, 4),
                           .stride = random.uniform(1, 3)};
    const int out = layer.output_side();
    std::vector<float> output(out * out * layer.output_channels);
    run_fused_layer(layer, output.data());
    for (int i = 0; i < std::ssize(output); ++i) {
      const int pixel = i / layer.output_channels;
      ASSERT_NEAR(output[i],
                  plain_layer(layer, pixel / out, pixel % out, i % layer.output_channels), 2e-3);
    }
  });
}

TEST(Pca, RebuildsDataOfLowRankFromWhiteScores) {
  for_random_cases(20, [](cv::RNG& random) {
    const Eigen::MatrixXf samples = noise(random, 30, 3) * noise(random, 3, random.uniform(10, 60));
    const Pca pca = Pca::fit(samples, 10, 0.9999F);
    ASSERT_EQ(pca.deviations.size(), 3);
    const Eigen::MatrixXf scores = pca.encode(samples);
    EXPECT_TRUE((pca.components * pca.deviations.asDiagonal() * scores)
                    .isApprox(samples.colwise() - pca.mean, 1e-3F));
    EXPECT_NEAR(scores.array().square().mean(), 1, 1e-3);
  });
}

TEST(Classifier, GivesTheTrueProbabilitiesOfOverlappingOrderedClasses) {
  cv::RNG random(3);
  Examples examples{.features = noise(random, 2, 900)};
  for (int i = 0; i < 900; ++i) {
    examples.classes.push_back(i % 3);
    examples.groups.push_back(i / 100);
    examples.features(0, i) += 2.F * static_cast<float>(i % 3);
  }
  const Eigen::MatrixXf p =
      Classifier::fit(examples, 3, {}).probabilities(Eigen::MatrixXf{{1, 2, 9, NAN}, {0, 0, 0, 0}});
  EXPECT_NEAR(p(0, 0), 0.495, 0.06);
  EXPECT_NEAR(p(1, 1), 0.787, 0.06);
  EXPECT_GT(p(2, 2), 0.99);
  EXPECT_TRUE(p.col(3).array().isNaN().all());
}

}  // namespace
}  // namespace facetier
