// The head's angles and movements, on courses that are known.

#include <numbers>

#include "annotators/head_movement/model.h"
#include "core/base/files.h"
#include "core/profile/profile_builder.h"
#include "core/timeline/steady.h"
#include "core/tracking/mesh_model.h"
#include "corpus/analyser.h"
#include "tests/support/fixture.h"
#include "tests/support/no_faces.h"
#include "tests/support/property.h"
#include "tests/support/synthetic_signer.h"

namespace facetier {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr float kTurn = 2 * std::numbers::pi_v<float>;

using Course = std::function<HeadAngles(float)>;

/// Twelve seconds of a head that turns about its neck, and wavers as a tracked one does.
Annotations annotated(const Course& course, double rate = 25, const AnalysisOptions& options = {}) {
  constexpr float kEyeSpanPixels = 80;
  cv::RNG random(1);
  std::vector<Milliseconds> times;
  MeasureSeries measures;
  for (int frame = 0; frame < 12 * rate; ++frame) {
    times.push_back(std::llround(1000 * frame / rate));
    for (const FaceMeasure& measure : standard_measures()) measures[measure.name].push_back(0);
    const auto [yaw, pitch, roll] = course(static_cast<float>(frame / rate));
    for (const auto& [measure, value] : {std::pair(kYaw, yaw), {kPitch, pitch}, {kRoll, roll}})
      measures[measure].back() = value + static_cast<float>(random.gaussian(0.2));
    measures[kHeadX].back() = kEyeSpanPixels * kTurn / 360 * (0.7F * yaw + roll);
    measures[kHeadY].back() = kEyeSpanPixels * kTurn / 360 * -pitch;
    measures[kEyeSpan].back() = kEyeSpanPixels;
    measures[kTremor].back() = 0.003F;
    measures[kPictureChange].back() = 2;
  }
  const Observation seen = observe(std::string(kMeshKind), Timeline(times), measures);
  const Analyser analyser(options);
  return analyser.annotate({NoFaces(), {}, seen, profile_of(seen), analyser.state_models()});
}

std::vector<std::string> values(const Annotations& annotations, const char* tier = "head_move") {
  std::vector<std::string> all;
  for (const Event& event : annotations.tier(tier).events) all.push_back(event.value);
  return all;
}

TEST(HeadMovements, LookAlikesAreNeitherShakesNorNods) {
  const std::map<std::string, Course> courses{
      {"drift",
       [](float t) {
         return HeadAngles{3 * std::sin(2.1F * t) + 2 * std::sin(3.3F * t), 2 * std::sin(1.7F * t)};
       }},
      {"a look aside", [](float t) { return HeadAngles{25 * during(t, 5, 6, 0.4F)}; }},
      {"a staircase",
       [](float t) {
         return HeadAngles{
             8 * (during(t, 4, 20, 0.25F) + during(t, 4.5F, 20, 0.25F) + during(t, 5, 20, 0.25F))};
       }},
      {"a lowered head", [](float t) { return HeadAngles{0, -14 * during(t, 4, 6.5F, 0.5F)}; }}};
  for (const auto& [name, course] : courses)
    EXPECT_THAT(values(annotated(course)), IsEmpty()) << name;

  const auto tilts = [](float t) {
    return HeadAngles{9 * wave(t, 4, 7, 1), 0, 30 * wave(t, 4, 7, 1)};
  };
  EXPECT_THAT(values(annotated(tilts)), ElementsAre("tilting"));
}

TEST(HeadMovements, OneBriskTurnOrLiftIsAPosition) {
  const Annotations turn =
      annotated([](float t) { return HeadAngles{-15 * during(t, 5, 5.22F, 0.22F)}; });
  EXPECT_THAT(values(turn, "head_yaw"), ElementsAre("right"));
  EXPECT_THAT(values(turn), IsEmpty());
  const Annotations lift =
      annotated([](float t) { return HeadAngles{0, 11 * during(t, 5, 5.22F, 0.22F)}; });
  EXPECT_THAT(values(lift, "head_pitch"), ElementsAre("up"));
  EXPECT_THAT(values(lift), IsEmpty());

  const Annotations shake = annotated([](float t) { return HeadAngles{15 * wave(t, 5, 6.5F, 2)}; });
  EXPECT_THAT(values(shake, "head_yaw"), IsEmpty());
  EXPECT_THAT(values(shake), ElementsAre("shake"));
}

TEST(HeadMovements, AreTheSameAtEveryFrameRateAndInAMirror) {
  for_random_cases(6, [](cv::RNG& random) {
    const float hertz = random.uniform(2.F, 4.5F);
    const float size = random.uniform(9.F, 20.F) / hertz;
    const auto events = [&](double rate, float side) {
      return annotated(
                 [&](float t) {
                   return HeadAngles{side * size * wave(t, 3, 3 + 3 / hertz, hertz),
                                     -14 * during(t, 8, 8.3F, 0.3F)};
                 },
                 rate)
          .tier("head_move")
          .events;
    };
    const std::vector<Event> first = events(25, 1);
    ASSERT_THAT(first, ElementsAre(testing::Field(&Event::value, "shake"),
                                   testing::Field(&Event::value, "nod")));
    for (const auto& [rate, side] : {std::pair(30, -1.F), {50, 1.F}, {60, -1.F}}) {
      const std::vector<Event> other = events(rate, side);
      ASSERT_EQ(other.size(), first.size()) << rate;
      for (size_t i = 0; i < first.size(); ++i) {
        EXPECT_EQ(other[i].value, first[i].value) << rate;
        EXPECT_NEAR(other[i].span.start, first[i].span.start, 80) << rate;
        EXPECT_NEAR(other[i].span.end, first[i].span.end, 80) << rate;
      }
    }
  });
}

TEST(HeadMovements, EachSettingLimitsWhatIsMarked) {
  const auto course = [](float t) {
    return HeadAngles{5 * wave(t, 3, 4.5F, 2), -14 * during(t, 8, 8.3F, 0.3F)};
  };
  const auto with = [&](const std::string& name, double value) {
    return values(annotated(course, 25, {.parameters = {{"head_movement." + name, value}}}));
  };
  EXPECT_THAT(with("min_swing", 1.4), ElementsAre("shake", "nod"));
  EXPECT_THAT(with("min_swing", 12), ElementsAre("nod"));
  EXPECT_THAT(with("min_nod", 16), ElementsAre("shake"));
  EXPECT_THAT(with("min_speed", 200), ElementsAre("shake")) << "it keeps a beat";
  EXPECT_THAT(with("max_swing_ms", 100), IsEmpty());
}

TEST(HeadMovements, StrengthIsTheSwingWhileItLasts) {
  const Annotations found =
      annotated([](float t) { return HeadAngles{5 * wave(t, 2, 4, 2.5F), 4 * wave(t, 7, 9, 2)}; });
  const auto at = [&](const char* signal, size_t second) {
    return found.signal(signal)[25 * second];
  };
  EXPECT_NEAR(at("shake_strength", 3), 10, 1.5);
  EXPECT_NEAR(at("nod_strength", 8), 8, 1.5);
  EXPECT_LT(std::max({at("shake_strength", 8), at("nod_strength", 3), at("shake_strength", 11)}),
            0.3);
}

TEST(HeadAngles, FromRestDoNotDependOnWhereTheCameraStands) {
  const auto acted = [](float t) {
    return HeadAngles{20 * during(t, 2, 3), 12 * during(t, 5, 6), 15 * during(t, 8, 9)};
  };
  const Annotations found = annotated([&](float t) {
    return HeadAngles::of(HeadAngles{30, 0, 4}.rotation() * acted(t).rotation());
  });
  for (const float time : {2.52F, 5.52F, 8.52F, 11.F}) {
    const auto frame = static_cast<size_t>(std::lround(25 * time));
    EXPECT_NEAR(found.signal("yaw_from_rest")[frame], acted(time).yaw, 1.5) << time;
    EXPECT_NEAR(found.signal("pitch_from_rest")[frame], acted(time).pitch, 1.5) << time;
    EXPECT_NEAR(found.signal("roll_from_rest")[frame], acted(time).roll, 1.5) << time;
  }
}

TEST(Steadying, KeepsAMovementAndTakesOutAJerkAndAPull) {
  for_random_cases(20, [](cv::RNG& random) {
    const Milliseconds interval = random.uniform(16, 41);
    const float hertz = random.uniform(0.5F, 1.5F);
    std::vector<Milliseconds> times;
    Series truth;
    Series read;
    Trust trust;
    for (Milliseconds time = 0; time < 4000; time += interval) {
      const auto is_near = [&](Milliseconds moment) { return std::abs(time - moment) <= interval; };
      const bool jerk = is_near(1000);
      const bool pulled = time > 2000 && time < 3000;
      times.push_back(time);
      truth.push_back(3 * std::sin(kTurn * hertz * static_cast<float>(time) / 1000));
      read.push_back(truth.back() + (jerk ? 12.F : 0.F) + (pulled ? 5.F : 0.F));
      trust.level.push_back(jerk || pulled ? 1e-6F : 1);
      trust.change.push_back(jerk || is_near(2000) || is_near(3000) ? 1e-6F : 1);
    }
    steady(Timeline(times), trust, std::array{&read});
    EXPECT_THAT(read, testing::Pointwise(testing::FloatNear(0.5F), truth));
  });
}

TEST(TemporalNetwork, LearnsWhatLiesStepsAwayAndIsStored) {
  constexpr Eigen::Index kLag = 5;
  cv::RNG random(1);
  const auto wanted = [](const Eigen::MatrixXf& series) {
    Eigen::MatrixXf later = Eigen::MatrixXf::Zero(1, series.cols());
    later.leftCols(series.cols() - kLag) = series.rightCols(series.cols() - kLag).cwiseAbs();
    return later;
  };
  const auto network =
      TemporalNetwork::fit({.channels = 8, .convolutions = 3, .batches = 1500}, [&] {
        const Eigen::MatrixXf series = noise(random, 1, 100);
        return TemporalNetwork::Batch{
            series, [&, series](const Eigen::MatrixXf& outputs) -> Eigen::MatrixXf {
              return outputs - wanted(series);
            }};
      });
  // Longer than the pieces that it is evaluated in.
  const Eigen::MatrixXf series = noise(random, 1, 2500);
  const Eigen::MatrixXf outputs = nlohmann::json(network).get<TemporalNetwork>().evaluate(series);
  EXPECT_LT((outputs - wanted(series)).cwiseAbs().mean(), 0.05);
  EXPECT_TRUE(network.evaluate(series.middleCols(1000, 50))
                  .middleCols(10, 30)
                  .isApprox(outputs.middleCols(1010, 30), 0.01F));
}

using HeadInVideo = InFolder;

TEST_F(HeadInVideo, ANodHasItsTrueSizeAndATurnIsOnlyATurn) {
  SyntheticSigner(sample_clip()).film("a.mp4", 6, [](float t) {
    return Act{.head = {25 * during(t, 4, 5, 0.5F), 7 * wave(t, 1, 3, 1.5F)}};
  });
  ffmpeg("-i a.mp4 -vf fps=60 -qp 0 doubled.mp4");
  succeed("annotate a.mp4 doubled.mp4");
  for (const char* name : {"a", "doubled"}) {
    const Results results(fs::path("facetier-out") / name);
    for (const Event& event : results.tiers.at("head_move").events)
      EXPECT_THAT(event.value, testing::AnyOf("nodding", "unknown")) << name;
    EXPECT_NEAR(measure_of(results.events("head_move", "nodding").at(0), "range") / 14, 1, 0.2);
    for (const char* angle : {"pitch_from_rest", "roll_from_rest"})
      EXPECT_NEAR(mean(results.during(angle, {4300, 4700})), 0, 2.5) << angle;
  }
}

TEST_F(HeadInVideo, TrainingLeavesEachPersonOutOfTwoNetworks) {
  std::string table = "Clip;Start_ms;End_ms;Label\r\n";
  for (const std::string person : {"anna", "ben"}) {
    SyntheticSigner(sample_clip()).film(person + "/a.mp4", 3, [](float t) {
      return Act{.head = {6 * wave(t, 1, 2, 2.5F)}};
    });
    table += fmt::format("{0}/a.mp4;0;3000;labelled\r\n{0}/a.mp4;1000;2000;no\r\n", person);
  }
  write_file("labels.csv", table);
  EXPECT_THAT(facetier("train movements labels.csv --label no=wag -o m.json").text,
              HasSubstr("no such meaning"));
  succeed("train movements labels.csv --label no=shake --batches 60 -o m.json");
  const MovementModel model = MovementModel::load("m.json").without("anna");
  ASSERT_EQ(model.members.size(), 2U);
  EXPECT_THAT(model.members[0].left_out, ElementsAre("anna"));
}

}  // namespace

}  // namespace facetier
