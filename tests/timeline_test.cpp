#include <numbers>

#include "core/annotation/tier_building.h"
#include "core/base/text.h"
#include "core/profile/neutral.h"
#include "core/timeline/swings.h"
#include "core/timeline/turning_points.h"
#include "tests/support/fixture.h"
#include "tests/support/property.h"

namespace facetier {
namespace {

using testing::ElementsAre;

Timeline regular(int frames, Milliseconds step) {
  std::vector<Milliseconds> times(frames);
  for (int i = 0; i < frames; ++i) times[i] = i * step;
  return Timeline(times);
}

Timeline irregular(cv::RNG& random) {
  std::vector<Milliseconds> times{random.uniform(0, 600)};
  for (int i = random.uniform(1, 150); i > 0; --i) {
    times.push_back(times.back() + (random.uniform(0, 30) == 0 ? 900 : random.uniform(15, 50)));
  }
  return Timeline(times);
}

template <class Function>
Series sampled(const Timeline& timeline, Function function) {
  Series series(timeline.size());
  for (size_t i = 0; i < series.size(); ++i)
    series[i] = static_cast<float>(function(static_cast<double>(timeline.start(i)) / 1000));
  return series;
}

TEST(Timeline, APauseAndAnUnreadStretchAreGaps) {
  const Timeline timeline({0, 40, 80, 1000, 1040, 1200, 1240}, {{1080, 1200}, {1280, 2000}});
  EXPECT_THAT(timeline.gaps(),
              ElementsAre(TimeSpan{120, 1000}, TimeSpan{1080, 1200}, TimeSpan{1280, 2000}));
  EXPECT_EQ(timeline.frames({40, 1000}), (FrameRange{1, 3}));
  EXPECT_EQ(timeline.duration(), 2000);
}

TEST(Times, AreReadAsElanShowsThem) {
  EXPECT_EQ(clock_time(3'723'045), "01:02:03.045");
  EXPECT_EQ(parse_time("01:02:03.045"), 3'723'045);
  EXPECT_EQ(parse_time("1500"), 1500);
  for (const char* bad : {"1.5", "", "-3", "1:x"}) EXPECT_EQ(parse_time(bad), std::nullopt) << bad;
}

TEST(Smoothing, LeavesAParabolaAndGivesItsSlopeAtAnyFrameTimes) {
  for_random_cases(50, [](cv::RNG& random) {
    const Timeline timeline = irregular(random);
    const double bend = random.uniform(-2.0, 2.0);
    const Series parabola = sampled(timeline, [&](double t) { return bend * t * t + t; });
    const Series smoothed = smooth(timeline, parabola, 150);
    const Series slopes = velocity(timeline, parabola, 150);
    for (size_t i = 0; i < timeline.size(); ++i) {
      EXPECT_NEAR(smoothed[i], parabola[i], 1e-3);
      if (i + 1 == timeline.size() || !timeline.continues(i) || !timeline.continues(i + 1))
        continue;
      EXPECT_NEAR(slopes[i], 2 * bend * static_cast<double>(timeline.start(i)) / 1000 + 1, 0.02);
    }
  });
}

TEST(Smoothing, NeverReachesAcrossAnUnknownValue) {
  const Series blurred = blur(regular(7, 40), {0, 0, 0, kUnknown, 9, 9, 9}, 200);
  EXPECT_THAT(blurred, ElementsAre(0, 0, 0, testing::IsNan(), 9, 9, 9));
}

TEST(TurningPoints, AlternateAndAreFarEnoughApart) {
  for_random_cases(100, [](cv::RNG& random) {
    Series walk{0};
    for (int i = 0; i < 200; ++i) walk.push_back(walk.back() + random.uniform(-1.F, 1.F));
    const std::vector<size_t> points = turning_points(walk, {0, walk.size()}, 1.5F);
    ASSERT_GE(points.size(), 2U);
    for (size_t i = 1; i < points.size(); ++i) {
      const auto [low, high] = std::ranges::minmax(
          std::span(walk).subspan(points[i - 1], points[i] - points[i - 1] + 1));
      const float swing = walk[points[i]] - walk[points[i - 1]];
      EXPECT_GE(std::abs(swing), 1.5F);
      EXPECT_EQ(std::abs(swing), high - low);
      EXPECT_TRUE(i == 1 || swing * (walk[points[i - 1]] - walk[points[i - 2]]) < 0);
    }
  });
}

TEST(Kinematics, OfASineAreItsOwn) {
  for (const double hertz : {1.0, 2.5, 4.0}) {
    const Timeline timeline = regular(61, 33);
    const double speed = 2 * std::numbers::pi * hertz;
    const Kinematics motion = kinematics(
        timeline, sampled(timeline, [&](double t) { return 5 * std::cos(speed * t); }), {0, 61}, 2);
    EXPECT_EQ(motion.turns, std::lround(4 * hertz) - 1);
    EXPECT_NEAR(motion.range, 10, 0.3);
    EXPECT_NEAR(motion.peak_velocity / (5 * speed), 1, 0.07) << hertz;
  }
}

TEST(Oscillations, LeaveOutASlowDriftAndALargeTurn) {
  const Timeline timeline = regular(200, 25);
  const Series angle = sampled(timeline, [](double t) {
    return 30 * std::clamp((t - 1) / 0.3, 0.0, 1.0) +
           (t > 1.3 && t < 2.3 ? 1.5 * std::sin(6 * std::numbers::pi * (t - 1.3)) : 0) -
           4 * std::max(t - 3, 0.0);
  });
  const auto chains = find_oscillations(timeline, angle, {1, 700, 300, 4});
  ASSERT_EQ(chains.size(), 1U);
  EXPECT_GE(chains[0].size(), 5U);
  EXPECT_GE(timeline.start(chains[0].front().frames.begin), 1300);
  EXPECT_LE(timeline.start(chains[0].back().frames.end), 2500);
}

TEST(States, DoNotFlickerAtAThresholdYetKeepABriefClearEvent) {
  for_random_cases(30, [](cv::RNG& random) {
    const Timeline timeline = regular(150, 40);
    const Series series = sampled(timeline, [&](double t) {
      if (t >= 5 && t < 5.15) return -20.0;
      return t >= 1 && t < 4 ? 10.5 + random.uniform(-1.0, 1.0) : 0;
    });
    const auto runs = decode_states(timeline, beyond_threshold(series, 10, 1), 100);
    ASSERT_EQ(runs.size(), 2U);
    EXPECT_EQ(runs[0].state, 1);
    EXPECT_GT(runs[0].frames.size(), 65U);
    EXPECT_EQ(runs[1].state, 2);
    EXPECT_EQ(runs[1].frames, (FrameRange{125, 129}));
  });
}

TEST(Tiers, AreBlankOnlyWhereTheFaceIsClear) {
  for_random_cases(100, [](cv::RNG& random) {
    const Timeline timeline = irregular(random);
    std::vector<Sight> sight(timeline.size());
    for (Sight& frame : sight) frame = static_cast<Sight>(random.uniform(0, 3));
    const Tier tier = complete_tier("brows", {}, timeline, sight);
    for (size_t i = 0; i < sight.size(); ++i) {
      const Event* event = tier.at(timeline.end(i) - 1);
      EXPECT_EQ(event != nullptr ? event->value : "",
                (std::array{"", "hidden", "unknown"}[static_cast<size_t>(sight[i])]));
    }
    for (const TimeSpan gap : timeline.gaps()) EXPECT_EQ(tier.at(gap.start)->value, "unknown");
    for (size_t i = 1; i < tier.events.size(); ++i)
      EXPECT_LE(tier.events[i - 1].span.end, tier.events[i].span.start);
  });
}

TEST(Neutral, IsFoundWhenTheFaceIsAwayFromItMostOfTheTime) {
  const NeutralPrior prior{0.23F, 0.028F, 0.008F, {0.045F, 0.22F}, {-0.03F, 0.1F}};
  for_random_cases(30, [&](cv::RNG& random) {
    const Timeline timeline = regular(75, 40);
    const double own = random.uniform(0.2, 0.26);
    const Series heights = sampled(timeline, [&](double t) {
      return own + random.gaussian(0.003) + (t > 0.4 && t < 2.6 ? 0.05 : 0);
    });
    EXPECT_GT(median(heights), own + 0.04);
    EXPECT_NEAR(find_neutral(heights, Series(75, 0.04F), prior, resting_seconds(timeline)), own,
                0.006);
  });
  EXPECT_NEAR(find_neutral({}, {}, prior), 0.23, 1e-4);
}

}  // namespace
}  // namespace facetier
