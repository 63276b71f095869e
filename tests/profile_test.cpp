#include "core/face/head_fit.h"
#include "core/profile/profile_builder.h"
#include "tests/support/property.h"

namespace facetier {
namespace {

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
    for (const FaceMeasure& measure : standard_measures()) measures[measure.name].push_back(0);
    measures[kPictureChange].back() = 2;
    const Eigen::Vector3f now = act(static_cast<float>(frame) / 10);
    measures[kEyeSpan].back() = 80;
    measures[kYaw].back() = now[0];
    measures[kPitch].back() = now[1];
    for (const Measure brow : kBrowHeights) measures[brow].back() = now[2];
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
  EXPECT_NEAR(profile.norm(kBrowInnerLeft).pose_slopes[0], 0.004, 0.001);
  EXPECT_NEAR(profile.deviation(seen, kBrowInnerLeft)[85], 0.05, 0.003);
}

TEST(Profile, TakesHighBrowsInAShortClipForARaise) {
  for (const auto& [height, raise] : {std::pair(0.31F, 0.045), {0.24F, 0.0}}) {
    const Observation seen = observed(2, [&](float) { return Eigen::Vector3f(0, 0, height); });
    EXPECT_NEAR(profile_of(seen).deviation(seen, kBrowInnerLeft)[10], raise, 0.008);
  }
}

}  // namespace

}  // namespace facetier
