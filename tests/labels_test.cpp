// Every label of every built-in tier is found by the standard models, and only while it is acted.

#include "core/profile/population.h"
#include "core/profile/profile_builder.h"
#include "core/tracking/mesh_model.h"
#include "corpus/analyser.h"
#include "tests/support/fixture.h"
#include "tests/support/no_faces.h"
#include "tests/support/synthetic_signer.h"

namespace facetier {
namespace {

/// The act is at its height at this time, in a recording of 12 s.
constexpr float kHeight = 6;

/// What a signer does to show a label: by measure, how far it moves from rest.
struct Expression {
  std::string tier;
  std::string label;
  std::map<Measure, float> moves;
  float seconds = 1;
  /// With none, the move is held.
  float hertz = 0;

  [[nodiscard]] float share_at(float time) const {
    const float start = kHeight - seconds / 2;
    const float phase = 2 * std::numbers::pi_v<float> * hertz * (time - start);
    const float ramp = std::min(seconds / 2, 0.2F);
    return during(time, start, start + seconds, ramp) * (hertz > 0 ? std::sin(phase) : 1);
  }
};

std::map<Measure, float> brows(float height, float gap, Measure lines) {
  return {{kBrowInnerRight, height}, {kBrowInnerLeft, height}, {kBrowOuterRight, height},
          {kBrowOuterLeft, height},  {kBrowGap, gap},          {lines, 0.03F}};
}

std::map<Measure, float> lids(float opening, float lower_lid, float iris = 0) {
  return {{kEyeOpeningRight, opening},
          {kEyeOpeningLeft, opening},
          {kLowerLid, lower_lid},
          {kIrisY, iris}};
}

const std::vector<Expression> expressions{
    {"head_yaw", "left", {{kYaw, 25}}},
    {"head_yaw", "right", {{kYaw, -25}}},
    {"head_pitch", "up", {{kPitch, 18}}},
    {"head_pitch", "down", {{kPitch, -18}}},
    {"head_roll", "left", {{kRoll, 15}}},
    {"head_roll", "right", {{kRoll, -15}}},
    {"head_move", "nod", {{kPitch, -12}}, 0.3F},
    {"head_move", "nodding", {{kPitch, 6}}, 1.5F, 2},
    {"head_move", "shake", {{kYaw, 6}}, 1.5F, 2},
    {"head_move", "tilting", {{kRoll, 6}}, 1.5F, 2},
    {"head_move", "thrust", {{kEyeSpan, 10}}, 0.4F},
    {"head_move", "pull", {{kEyeSpan, -10}}, 0.4F},
    {"brows", "raised", brows(0.06F, 0.01F, kForeheadLines)},
    {"brows", "lowered", brows(-0.04F, -0.03F, kBrowFurrow)},
    {"eyes", "blink", lids(-0.085F, 0.01F, -0.03F), 0.16F},
    {"eyes", "closed", lids(-0.085F, 0.01F, -0.03F)},
    {"eyes", "squint", lids(-0.04F, 0.02F)},
    {"eyes", "wide", lids(0.05F, -0.01F)},
    {"gaze", "left", {{kIrisX, 0.04F}}},
    {"gaze", "right", {{kIrisX, -0.04F}}},
    {"gaze", "up", {{kIrisY, 0.025F}}},
    {"gaze", "down", {{kIrisY, -0.025F}}},
    {"mouth_open", "open", {{kMouthOpening, 0.1F}}},
    {"mouth_open", "wide", {{kMouthOpening, 0.36F}}},
    {"mouth_width", "narrow", {{kMouthWidth, -0.14F}, {kLipThickness, 0.04F}, {kLipShadow, 0.3F}}},
    {"mouth_width", "wide", {{kMouthWidth, 0.15F}, {kMouthCorners, 0.05F}}},
    {"mouth_action", "moving", {{kMouthOpening, 0.12F}}, 1.5F, 3}};

/// The lip model needs pictures, so a puppet acts these, by the width of its mouth.
const std::map<std::string, float> mouth_shapes{{"rounded", 0.7F}, {"spread", 1.35F}};

Observation acted(const Expression& expression) {
  std::map<Measure, float> rest;
  rest[kConfidence] = 1;
  rest[kEyeSpan] = 80;
  rest[kPictureChange] = 2;
  for (const Population& usual : population(kMeshKind)) rest[usual.measure] = usual.prior.mean;
  std::vector<Milliseconds> times;
  MeasureSeries measures;
  for (Milliseconds time = 0; time < 12'000; time += 40) {
    times.push_back(time);
    for (const FaceMeasure& measure : standard_measures())
      measures[measure.name].push_back(rest[measure.name]);
    for (const auto& [measure, move] : expression.moves)
      measures[measure].back() += move * expression.share_at(static_cast<float>(time) / 1000);
  }
  return observe(std::string(kMeshKind), Timeline(times), measures);
}

TEST(Labels, EachIsFoundWhileItIsActedAndAtNoOtherTime) {
  const Analyser analyser({});
  for (const Expression& expression : expressions) {
    SCOPED_TRACE(expression.tier + ' ' + expression.label);
    const Observation seen = acted(expression);
    const Tier tier =
        analyser.annotators()
            .annotate({NoFaces(), {}, seen, profile_of(seen), analyser.state_models()})
            .tier(expression.tier);
    const Event* event = tier.at(std::llround(1000 * kHeight));
    EXPECT_EQ(event != nullptr ? event->value : "", expression.label);
    for (const Event& any : tier.events)
      EXPECT_EQ(any.span.within({4800, 7200}), any.span) << any.value;
  }
}

TEST(Labels, NoneIsLeftWithoutAnAct) {
  std::set<std::string> declared;
  for (const TierInfo& tier : Analyser({}).annotators().tiers()) {
    for (const LabelInfo& label : tier.labels) declared.insert(tier.id + ' ' + label.value);
  }
  std::set<std::string> tested;
  for (const Expression& one : expressions) tested.insert(one.tier + ' ' + one.label);
  for (const auto& [label, width] : mouth_shapes) tested.insert("mouth_shape " + label);
  EXPECT_EQ(declared, tested);
}

using LabelsInVideo = InFolder;

TEST_F(LabelsInVideo, EachShapeOfTheMouthIsFound) {
  for (const auto& [label, width] : mouth_shapes) {
    SyntheticSigner(sample_clip()).film("a.mp4", 3, [&](float time) {
      return Act{.mouth_width = std::lerp(1.F, width, during(time, 1.2F, 1.9F))};
    });
    succeed("annotate a.mp4");
    const Results results("facetier-out/a");
    EXPECT_EQ(results.value("mouth_shape", 1550), label);
    EXPECT_EQ(results.value("mouth_shape", 500), "");
  }
}

}  // namespace
}  // namespace facetier
