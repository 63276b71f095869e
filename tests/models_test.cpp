#include "analysis/agreement.h"
#include "core/face/head_fit.h"
#include "core/profile/profile_builder.h"
#include "formats/tracks/track_file.h"
#include "models/classifier.h"
#include "models/network/fused_layer.h"
#include "tests/support/fixture.h"
#include "tests/support/property.h"

namespace facetier {
namespace {

Eigen::MatrixXf noise(cv::RNG& random, Eigen::Index rows, Eigen::Index columns = 1) {
  return Eigen::MatrixXf::NullaryExpr(rows, columns,
                                      [&] { return static_cast<float>(random.gaussian(1)); });
}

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
  const Eigen::MatrixXf p = Classifier::fit(examples, 3, {})
                                .probabilities(Eigen::MatrixXf{{1, 2, 9, kUnknown}, {0, 0, 0, 0}});
  EXPECT_NEAR(p(0, 0), 0.495, 0.06);
  EXPECT_NEAR(p(1, 1), 0.787, 0.06);
  EXPECT_GT(p(2, 2), 0.99);
  EXPECT_TRUE(p.col(3).array().isNaN().all());
}

TEST(HeadFit, RecoversAnyPoseFromSolidOrFlatPoints) {
  for_random_cases(100, [](cv::RNG& random) {
    const HeadAngles truth{random.uniform(-55.F, 55.F), random.uniform(-40.F, 40.F),
                           random.uniform(-170.F, 170.F)};
    const float scale = random.uniform(20.F, 300.F);
    const Landmarks solid =
        (scale * truth.rotation() * reference_face()).colwise() + Eigen::Vector3f(400, 300, 7);
    Landmarks flat = solid;
    flat.row(2).setZero();
    for (const Landmarks& points : {solid, with_reference_depth(flat)}) {
      const HeadFit fit = fit_head(points);
      const HeadAngles found = HeadAngles::of(fit.rotation);
      EXPECT_LT(
          Eigen::Vector3f(found.yaw - truth.yaw, found.pitch - truth.pitch, found.roll - truth.roll)
              .norm(),
          0.1);
      EXPECT_TRUE(fit.upright(points).isApprox(reference_face(), 1e-2F));
    }
  });
}

TEST(HeadAngles, FollowTheStatedSigns) {
  const Eigen::Vector3f nose = -Eigen::Vector3f::UnitZ();
  const Eigen::Vector3f crown = -Eigen::Vector3f::UnitY();
  EXPECT_GT((HeadAngles{20, 0, 0}.rotation() * nose).x(), 0.3)
      << "yaw turns the nose to the picture's right";
  EXPECT_LT((HeadAngles{0, 20, 0}.rotation() * nose).y(), -0.3) << "pitch lifts it";
  EXPECT_GT((HeadAngles{0, 0, 20}.rotation() * crown).x(), 0.3) << "roll is clockwise";
  EXPECT_TRUE(mirrored(reference_face()).isApprox(reference_face(), 1e-3F));
}

/// An observation at 10 frames a second, from the yaw, pitch and brow height at each second.
Observation observed(int seconds, const std::function<Eigen::Vector3f(float)>& act) {
  std::vector<Milliseconds> times;
  MeasureSeries measures;
  for (int frame = 0; frame < 10 * seconds; ++frame) {
    times.push_back(100 * frame);
    for (Series& series : measures) series.push_back(0);
    const Eigen::Vector3f now = act(static_cast<float>(frame) / 10);
    measures[kEyeSpan].back() = 80;
    measures[kYaw].back() = now[0];
    measures[kPitch].back() = now[1];
    for (size_t brow = kBrowInnerRight; brow <= kBrowOuterLeft; ++brow)
      measures[brow].back() = now[2];
  }
  return observe("mesh", Timeline(times), measures);
}

TEST(Profile, FollowsAnHoursDriftButNotARoleShiftOrALongRaise) {
  const Observation seen = observed(3600, [](float time) {
    const bool shifted = time > 1800 && time < 1840;
    return Eigen::Vector3f(time / 180 + (shifted ? 20.F : 0), 0, shifted ? 0.27F : 0.22F);
  });
  const SignerProfile profile = profile_of(seen);
  const Series rest = profile.rest_angle(seen, kYaw);
  for (const size_t frame : {1000, 18'200, 35'000})
    EXPECT_NEAR(rest[frame], static_cast<double>(frame) / 1800, 1.5);
  EXPECT_NEAR(profile.deviation(seen, kBrowInnerLeft)[18'200], 0.05, 0.005);
}

TEST(Profile, LearnsTheSignersOwnPoseEffectButNotFromRaises) {
  // This signer's brows seem to rise with pitch, and every true raise comes with the head down.
  const Observation seen = observed(600, [](float time) {
    const bool raised = std::fmod(time, 10.F) > 7;
    const float pitch = raised ? -15 : 10 * std::sin(time);
    return Eigen::Vector3f(0, pitch, 0.22F + 0.0004F * pitch + (raised ? 0.05F : 0));
  });
  const SignerProfile profile = profile_of(seen);
  EXPECT_NEAR(profile.norms[kBrowInnerLeft].pose_slopes[0], 0.004, 0.001);
  EXPECT_NEAR(profile.deviation(seen, kBrowInnerLeft)[85], 0.05, 0.003);
}

TEST(Profile, TakesHighBrowsInAShortClipForARaise) {
  for (const auto& [height, raise] : {std::pair(0.31F, 0.045), {0.24F, 0.0}}) {
    const Observation seen = observed(2, [&](float) { return Eigen::Vector3f(0, 0, height); });
    EXPECT_NEAR(profile_of(seen).deviation(seen, kBrowInnerLeft)[10], raise, 0.008);
  }
}

TEST(Scorer, MatchesFiguresWorkedByHand) {
  Confusion confusion;
  confusion.add("", "", 50);
  confusion.add("", "x", 10);
  confusion.add("x", "", 5);
  confusion.add("x", "x", 35);
  EXPECT_NEAR(confusion.mcc(), (35.0 * 50 - 10 * 5) / std::sqrt(45.0 * 40 * 60 * 55), 1e-9);
  EXPECT_NEAR(confusion.kappa(), (0.85 - 0.51) / (1 - 0.51), 1e-9);

  Agreement agreement;
  agreement.add(
      {"a", {{{0, 400}, "x"}, {{1000, 1400}, "x"}, {{2000, 2400}, "hidden"}}},
      {"b", {{{40, 120}, "x"}, {{160, 480}, "x"}, {{1000, 1400}, "y"}, {{2000, 2400}, "x"}}},
      {{0, 2400}, 40});
  EXPECT_EQ(agreement.frames.total(), 50U);
  EXPECT_EQ(agreement.frames.count("x", "x"), 8U);
  EXPECT_DOUBLE_EQ(agreement.events.precision(), 1.0 / 3);
  EXPECT_DOUBLE_EQ(agreement.events.recall(), 0.5);
  EXPECT_DOUBLE_EQ(agreement.events.mean_start_error(), 160);
}

using TracksFile = InFolder;

TEST_F(TracksFile, GivesBackEveryFaceAndNoticesAnyDamage) {
  for_random_cases(10, [](cv::RNG& random) {
    TrackInfo info{.layout = {{{"test", 1, 2}}}};
    std::vector<Face> faces;
    PendingFile pending("a.tracks");
    TrackWriter writer(pending);
    for (uint32_t frame = 0, count = random.uniform(1, 300); frame < count; ++frame) {
      info.times.push_back(40 * frame);
      faces.push_back({frame,
                       3,
                       0.9F,
                       {{500, 200}, 150, 0.1F},
                       (40 * noise(random, 3, kLandmarkCount)).array() + 200,
                       {7, static_cast<uint8_t>(frame)}});
      faces.back().landmarks.col(5).setConstant(kUnknown);
      writer.add(faces.back());
    }
    writer.finish(info);
    pending.commit();

    const auto read_all = [&] {
      const TrackFile track("a.tracks");
      TrackCursor cursor(track);
      for (const Face& face : faces) {
        const Face read = cursor.face(face.frame, {.tracklets = {3}}).value();
        EXPECT_EQ(read.channels, face.channels);
        EXPECT_TRUE(read.landmarks.col(5).hasNaN());
        EXPECT_LT((read.landmarks - face.landmarks).rightCols<100>().cwiseAbs().maxCoeff(), 0.02);
      }
    };
    read_all();
    std::string bytes = read_file("a.tracks");
    bytes[random.uniform(40, static_cast<int>(bytes.size()))] ^= 0x55;
    write_file("a.tracks", bytes);
    EXPECT_THAT(error_of(read_all), HasSubstr("a.tracks: is a damaged tracks file"));
  });
}

}  // namespace
}  // namespace facetier
