#include "core/profile/lip_model.h"

#include <numbers>

#include "core/base/json.h"
#include "core/face/lip_mesh.h"
#include "core/face/streams.h"
#include "core/profile/lip_evidence.h"
#include "core/timeline/excerpt.h"
#include "preview/lip_motion.h"
#include "tests/support/fixture.h"

namespace facetier {
namespace {

const StreamLayout kLayout{{stream::kLipTexture}};
constexpr int kMiddle = kLipColumns / 2;

struct Mouth {
  float opening = 0;
  float width = 1;
  /// The gap's brightness, as a multiple of the lips'.
  float teeth = 1;
  float light = 100;
  HeadAngles head;

  [[nodiscard]] Face face() const {
    Landmarks points = reference_face();
    for (int column = 1; column + 1 < kLipColumns; ++column) {
      const float drop =
          opening * std::sin(std::numbers::pi_v<float> * static_cast<float>(column) / 10);
      points.col(region::kInnerLips[column]) = points.col(region::kInnerLips[upper_point(column)]);
      for (const Region lips : {region::kOuterLips, region::kInnerLips})
        points(1, lips[column]) += drop;
    }
    points.row(0).segment(kLips.first, kLips.count) *= width;
    Face made{.landmarks = (80 * head.rotation().lazyProduct(points)).array() + 200};
    made.streams.assign(kLipTextureValues, static_cast<std::uint8_t>(light));
    std::fill_n(made.streams.begin() + kLipTextureValues / 3, kLipTextureValues / 3, light * teeth);
    return made;
  }
  [[nodiscard]] LipReading reading() const { return LipReading::of(face(), kLayout).value(); }
};

/// A signer whose mouth opens, widens and shows teeth independently, by these amounts.
Mouth talking(int frame, float opening, float widening) {
  const auto wave = [&](float rate) { return std::sin(rate * static_cast<float>(frame)); };
  return {opening * (1 + wave(0.9F)) / 2, 1 + widening * wave(0.37F), 1 + 0.5F * wave(1.7F)};
}

LipModel model_of(float opening, float widening) {
  std::vector<LipReading> readings(100);
  for (int i = 0; i < 100; ++i) readings[i] = talking(i, opening, widening).reading();
  return LipModel::fit(readings);
}

TEST(LipModel, ModesKeepTheirOrderAndSignWhicheverVariesMost) {
  for (const LipModel& model : {model_of(0.2F, 0.03F), model_of(0.02F, 0.2F)}) {
    const auto encode = [&](const Mouth& mouth) { return model.encode_shape(mouth.reading(), 2); };
    EXPECT_GT(encode({.opening = 0.2F})[0], encode({})[0] + 2);
    EXPECT_GT(encode({.width = 1.2F})[1], encode({})[1] + 1);
    EXPECT_GT(model.encode_appearance(Mouth{.teeth = 1.5F}.reading(), 1)[0], 1);
  }
}

TEST(LipModel, SynthesisesWhatItEncoded) {
  const LipModel model = model_of(0.2F, 0.1F);
  const LipReading lips = Mouth{0.15F, 0.95F, 1.4F}.reading();
  const Eigen::Matrix2Xf outlines = model.outlines(model.encode_shape(lips, model.shape.count()));
  EXPECT_LT((outlines.reshaped() - lips.shape).cwiseAbs().maxCoeff(), 0.002);
  const cv::Mat3f texture =
      model.texture(model.encode_appearance(lips, model.appearance->count()), lips.light);
  EXPECT_NEAR(texture(0, 8)[0], 100, 1);
  EXPECT_NEAR(texture(6, 8)[0], 140, 1);
}

TEST(LipModel, PoseAndLightAreKeptOutAndParametersAreLimited) {
  const LipModel model = model_of(0.2F, 0.1F);
  const LipReading plain = Mouth{0.15F, 0.95F, 1.4F}.reading();
  const LipReading turned = Mouth{0.15F, 0.95F, 1.4F, 50, {30, -15, 20}}.reading();
  EXPECT_LT((model.encode_shape(plain, 2) - model.encode_shape(turned, 2)).norm(), 0.05);
  EXPECT_NEAR(model.encode_appearance(plain, 1)[0], model.encode_appearance(turned, 1)[0], 0.05);
  EXPECT_EQ(model.encode_shape(Mouth{.opening = 0.9F}.reading(), 1)[0], 3);
}

TEST(LipModel, KeepsTheModesThatHoldTheVariance) {
  // Ten independent values of one variance: nine modes hold 90%, and all ten are needed.
  Eigen::MatrixXf samples = Eigen::MatrixXf::Zero(12, 24);
  for (int i = 0; i < 12; ++i) samples(i, 2 * i + 1) = -(samples(i, 2 * i) = i < 10 ? 1 : 0.1F);
  EXPECT_EQ(Modes::fit(samples, Eigen::MatrixXf::Zero(1, 24), {}).count(), 10);
}

TEST(LipModel, IsSavedAndChecked) {
  const LipModel model = model_of(0.2F, 0.1F);
  const LipReading lips = Mouth{0.15F, 0.95F, 1.4F}.reading();
  Json json = model;
  EXPECT_NEAR(json.get<LipModel>().encode_appearance(lips, 1)[0],
              model.encode_appearance(lips, 1)[0], 1e-3);
  json["shape"] = json["appearance"];
  EXPECT_THAT(error_of([&] { json.get<LipModel>(); }), HasSubstr("wrong size"));
  json["version"] = 2;
  EXPECT_THAT(error_of([&] { json.get<LipModel>(); }), HasSubstr("another version"));
}

/// Every second frame has a mouth that is wider than any other.
struct LongTrack final : Track {
  static constexpr std::uint32_t kBlock = 100;
  TrackInfo about{.layout = kLayout};

  [[nodiscard]] const TrackInfo& info() const override { return about; }
  [[nodiscard]] size_t block_count() const override { return 2000; }
  [[nodiscard]] std::vector<Face> read_block(size_t block) const override {
    std::vector<Face> faces(kBlock);
    for (std::uint32_t i = 0; i < kBlock; ++i) {
      faces[i] = Mouth{.width = i % 2 == 0 ? 1.F : 2.F}.face();
      faces[i].frame = block * kBlock + i;
    }
    return faces;
  }
};

TEST(LipEvidence, IsBoundedAndLeavesOutCoveredMouths) {
  const LongTrack track;
  std::vector<Sight> sight(track.block_count() * LongTrack::kBlock, Sight::kClear);
  for (size_t i = 1; i < sight.size(); i += 2) sight[i] = Sight::kHidden;
  const auto one = LipEvidence::gather(track, {.tracklets = {0}}, sight);
  EXPECT_THAT(one->size(), testing::AllOf(testing::Gt(300), testing::Le(400)));
  EXPECT_TRUE(one->fit()->shape.pca.mean.isApprox(Mouth{}.reading().shape, 1e-3F));

  LipEvidence pooled;
  EXPECT_EQ(pooled.fit(), nullptr);
  for (int clip = 0; clip < 100; ++clip) pooled.add(*one);
  EXPECT_THAT(pooled.size(), testing::AllOf(testing::Ge(300), testing::Le(600)));
}

TEST(LipTexture, HasTheSameBandsWhateverTheShape) {
  cv::Mat3b bands(kLipTextureHeight, kLipTextureWidth, cv::Vec3b::all(100));
  bands.rowRange(4, 8) = cv::Vec3b::all(220);
  for (const Mouth& mouth : {Mouth{0.1F, 1.2F}, Mouth{0.3F, 0.8F, 1, 100, {20, 0, 30}}}) {
    const Eigen::Matrix2Xf lips = 2 * points_of(mouth.face().landmarks, kLips).topRows<2>();
    const cv::Mat3b texture = read_lip_texture(draw_lip_texture(bands, lips, {600, 600}), lips);
    for (const int row : {2, 5, 9}) EXPECT_NEAR(texture(row, 8)[0], bands(row, 8)[0], 8) << row;
  }
}

TEST(LipMotion, ClosedLipsStayClosedAndNothingCrosses) {
  const LipModel model = model_of(0.2F, 0.1F);
  for (const float opening : {0.F, 0.03F, 0.1F, 0.3F}) {
    for (const float gain : {0.F, 1.5F, 4.F}) {
      const Mouth mouth{opening, 0.85F};
      const Eigen::VectorXf parameters = model.encode_shape(mouth.reading(), model.shape.count());
      const LipMotion motion(mouth.face().landmarks, mouth.reading().head,
                             model.outlines(parameters) - model.outlines(0 * parameters), gain);
      // From the top: the ring, the upper lip's two edges, the lower lip's, and the ring.
      const Eigen::MatrixXf heights = lip_grid(motion.to).row(1).reshaped(kLipColumns, 6);
      const Eigen::MatrixXf steps = (heights.rightCols(5) - heights.leftCols(5)).middleRows(1, 9);
      SCOPED_TRACE(testing::Message() << opening << " at gain " << gain);
      EXPECT_GT(steps.minCoeff(), -1e-3);
      if (opening == 0) {
        EXPECT_LT(steps.col(2).maxCoeff(), 1e-3);
      } else if (gain == 1.5F) {
        EXPECT_NEAR(steps(kMiddle - 1, 2) / 80, gain * opening, 0.005);
      }
    }
  }
}

TEST(Excerpt, JoinsWholeFramesOfOverlappingSpans) {
  const Excerpt excerpt(Timeline({0, 40, 80, 120, 160, 200, 240}),
                        {{190, 210}, {30, 90}, {70, 100}});
  EXPECT_EQ(excerpt.cut_before(39), std::nullopt);
  EXPECT_EQ(excerpt.cut_before(40), 40);
  EXPECT_EQ(excerpt.cut_before(120), std::nullopt);
  EXPECT_EQ(excerpt.cut_before(200), 120);
  EXPECT_EQ(excerpt.end(), 240);
}

}  // namespace
}  // namespace facetier
