// The classic tracker, as a user runs it.

#include <fmt/format.h>

#include "core/base/files.h"
#include "core/base/installation.h"
#include "core/face/pose_model.h"
#include "core/tracking/classic/band_edges.h"
#include "core/training/predictor_training.h"
#include "formats/tracks/track_file.h"
#include "tests/support/fixture.h"
#include "tests/support/property.h"
#include "tests/support/synthetic_signer.h"

namespace facetier {
namespace {

using testing::Not;
using testing::StartsWith;

/// The landmarks that stand for dlib's 68 points, in its order.
std::vector<int> points_of_68() {
  using namespace region;
  std::vector<int> points;
  const auto add = [&](Region part, std::initializer_list<int> numbers) {
    for (const int number : numbers) points.push_back(part[number]);
  };
  add(kJaw, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16});
  add(brow(kRight), {0, 1, 2, 3, 4});
  add(brow(kLeft), {4, 3, 2, 1, 0});
  add(kNoseBridge, {0, 1, 2, 3});
  add(kNoseBase, {0, 1, 2, 3, 4});
  add(eye(kRight), {0, 13, 11, 8, 5, 3});
  add(eye(kLeft), {8, 11, 13, 0, 3, 5});
  add(kOuterLips, {0, 18, 16, 15, 14, 12, 10, 8, 7, 5, 3, 2});
  add(kInnerLips, {0, 17, 15, 13, 10, 7, 5, 3});
  return points;
}

/// A predictor in dlib's own format, which knows only the sample clip's face.
std::string predictor_68(int drawings, const ShapeTrainingOptions& options) {
  return ShapePredictor::train(
      draw_shape_examples(std::array{sample_clip()}, points_of_68(), drawings), options,
      PredictorFormat::kDlib);
}

std::string small_predictor_68(int trees = 2) {
  return predictor_68(12, {.cascades = 2, .trees_per_cascade = trees, .starts = 1});
}

/// Each act has a second of its own.
Act one_act_after_another(float time) {
  return {.head = {.yaw = 20 * during(time, 1, 1.7F, 0.3F)},
          .brow_raise = 0.06F * during(time, 2.2F, 2.8F),
          .lids_closed = during(time, 3.4F, 3.6F, 0.06F),
          .mouth_opening = 0.15F * during(time, 4, 4.6F)};
}

float change(const Results& results, const std::string& signal, TimeSpan span) {
  return mean(results.during(signal, span)) - mean(results.during(signal, {0, 700}));
}

using Classic = InFolder;

TEST_F(Classic, FindsKnownActs) {
  SyntheticSigner(sample_clip()).film("a.mp4", 5.2F, one_act_after_another, 25);
  const Outcome outcome = facetier("annotate a.mp4 -o out --tracker classic");
  ASSERT_EQ(outcome.status, 0) << outcome.text;
  const Results results("out/a");
  EXPECT_NEAR(change(results, "yaw", {1200, 1500}), 20, 7);
  EXPECT_NEAR(change(results, "brow_height", {2350, 2650}), 6, 3);
  EXPECT_EQ(results.value("eyes", 3500), "blink");
  EXPECT_THAT(results.value("mouth_open", 4300), testing::AnyOf("open", "wide"));
  for (const char* tier : {"brows", "eyes", "mouth_open"})
    EXPECT_EQ(results.value(tier, 400), "") << tier;
}

TEST_F(Classic, KeepsItsTracksAndProfilesApartAndSaysWhatItCannotTell) {
  ffmpeg("-i " + sample() + " -t 1 a.mp4");
  const std::string mesh = "annotate a.mp4 -o out";
  const std::string classic = mesh + " --tracker classic";
  EXPECT_THAT(facetier(mesh).text, Not(HasSubstr("warning")));
  const std::string mesh_signals = read_file("out/a.signals.csv");

  EXPECT_THAT(succeed(classic), Not(HasSubstr("reused")));
  EXPECT_TRUE(fs::exists("out/a.classic.tracks"));
  const std::string classic_signals = read_file("out/a.signals.csv");
  EXPECT_NE(classic_signals, mesh_signals);
  EXPECT_THAT(read_file("out/a.eaf"), HasSubstr(">classic/"));
  const Results results("out/a");
  ASSERT_EQ(results.tiers.at("gaze").events.size(), 1);
  EXPECT_EQ(results.value("gaze", 500), "unknown");

  EXPECT_THAT(facetier(mesh).text, HasSubstr("tracks reused"));
  EXPECT_EQ(read_file("out/a.signals.csv"), mesh_signals);
  EXPECT_THAT(facetier(classic).text,
              testing::AllOf(HasSubstr("tracks reused"), HasSubstr("does not see hands")));
  EXPECT_EQ(read_file("out/a.signals.csv"), classic_signals);

  ASSERT_EQ(facetier(mesh + " --save-profile mesh.json").status, 0);
  EXPECT_THAT(facetier(classic + " --profile mesh.json").text, HasSubstr("landmarks from classic"));
  EXPECT_THAT(facetier("review a.mp4 -o out --tracker classic --profile mesh.json").text,
              HasSubstr("from classic, but the profile is of landmarks from mediapipe"));
  const Outcome review = facetier("review a.mp4 -o out --tracker classic --gain 2");
  EXPECT_EQ(review.status, 0) << review.text;
  EXPECT_THAT(review.text, HasSubstr("does not see hands"));
}

TEST_F(Classic, LosesTheFaceWhenItGoesAndIsTheSameOnAnyThreads) {
  ffmpeg("-i " + sample() +
         " -f lavfi -i testsrc2=s=176x144:r=30 -filter_complex "
         "\"[0][1]overlay=enable='between(t,1,1.5)':shortest=1\" -t 2.2 a.mp4");
  ASSERT_EQ(facetier("annotate a.mp4 -o one -j 1 --tracker classic").status, 0);
  ASSERT_EQ(facetier("annotate a.mp4 -o two -j 2 --tracker classic").status, 0);
  EXPECT_EQ(read_file("one/a.classic.tracks"), read_file("two/a.classic.tracks"));
  const Results results("one/a");
  EXPECT_EQ(results.value("head_yaw", 1250), "unknown");
  for (const Milliseconds time : {500, 1900}) EXPECT_NE(results.value("head_yaw", time), "unknown");
}

TEST_F(Classic, TrainsAPoseModelThatOnlyItAccepts) {
  const SyntheticSigner signer(sample_clip());
  std::string table = "image,yaw,pitch\n";
  for (int i = 0; i < 25; ++i) {
    const int row = i / 5;
    const HeadAngles head{static_cast<float>(i % 5 * 10 - 20), static_cast<float>(row * 6 - 12)};
    signer.film(fmt::format("{}.mp4", i), 1, [&](float) { return Act{.head = head}; }, 1);
    table += fmt::format("{}.mp4,{},{}\n", i, head.yaw, head.pitch);
  }
  write_file("angles.csv", table);
  const Outcome training = facetier("train pose angles.csv --tracker classic -o pose.json");
  ASSERT_EQ(training.status, 0) << training.text;
  EXPECT_EQ(PoseModel::load("pose.json").tracker, "classic");
  ASSERT_EQ(facetier("annotate 14.mp4 -o out --tracker classic --model pose.json").status, 0);
  EXPECT_NEAR(Results("out/14").signals.at("yaw")[0], 20, 5);
  EXPECT_THAT(facetier("annotate 14.mp4 -o out --model pose.json").text,
              HasSubstr("pose.json: is a pose model for landmarks from classic"));
}

TEST_F(Classic, FollowsAUsersPredictorAndNeverReusesAnothersTracks) {
  write_file("mine.dat", predictor_68(400, {.cascades = 6, .trees_per_cascade = 40, .starts = 2}));
  SyntheticSigner(sample_clip()).film("a.mp4", 5.2F, one_act_after_another, 10);
  const std::string command = "annotate a.mp4 -o out --predictor mine.dat";
  const Outcome outcome = facetier(command);
  ASSERT_EQ(outcome.status, 0) << outcome.text;
  EXPECT_THAT(TrackFile("out/a.dlib-68.tracks").info().tracker, StartsWith("dlib-68/"));
  const Results results("out/a");
  EXPECT_NEAR(change(results, "yaw", {1200, 1500}), 20, 8);
  EXPECT_GT(change(results, "mouth_opening", {4200, 4400}), 5);

  EXPECT_THAT(facetier(command + " --tracker classic").text, HasSubstr("tracks reused"));
  write_file("mine.dat", small_predictor_68());
  EXPECT_THAT(succeed(command), Not(HasSubstr("reused")));
  EXPECT_TRUE(fs::exists("out/a.dlib-68.tracks"));
}

TEST_F(Classic, RefusesWrongPredictorsAndNames) {
  const auto complaint = [&](const std::string& bytes) {
    write_file("p.dat", bytes);
    const Outcome outcome = facetier("annotate " + sample() + " --predictor p.dat");
    EXPECT_EQ(outcome.status, 1);
    return outcome.text;
  };
  const std::string good = small_predictor_68();
  EXPECT_THAT(complaint("a letter"), HasSubstr("p.dat: is not a dlib shape predictor"));
  EXPECT_THAT(complaint(good.substr(0, good.size() / 2)), HasSubstr("cut short"));
  EXPECT_THAT(complaint("BZh91AY&SY"), HasSubstr("unpack it first"));
  EXPECT_THAT(complaint(read_file(installed_model("classic_predictor.dat"))),
              HasSubstr("is a predictor of 16 points, not of 68"));
  EXPECT_FALSE(fs::exists("facetier-out"));
  EXPECT_EQ(facetier("annotate " + sample() + " --tracker dlib").status, 2);
  EXPECT_EQ(facetier("annotate " + sample() + " --tracker mesh --predictor p.dat").status, 2);
}

TEST_F(Classic, APredictorKeepsItsPointsWhenCompactAndSurvivesDamage) {
  const auto examples = draw_shape_examples(std::array{sample_clip()}, std::array{20, 36, 62}, 30);
  const auto predict = [&](const std::string& bytes) {
    write_file("p.dat", bytes);
    return ShapePredictor("p.dat").predict(examples[0].picture, {&examples[0].square, 1})[0];
  };
  const ShapeTrainingOptions options{.cascades = 1, .trees_per_cascade = 30, .starts = 1};
  const std::array files{ShapePredictor::train(examples, options, PredictorFormat::kDlib),
                         ShapePredictor::train(examples, options, PredictorFormat::kCompact)};
  for (const std::string& file : files)
    EXPECT_LT((predict(file) - examples[0].points).cwiseAbs().maxCoeff(), 2);

  int refused = 0;
  for_random_cases(200, [&](cv::RNG& random) {
    std::string bytes = files[random.uniform(0, 2)];
    bytes[random.uniform(0, static_cast<int>(bytes.size()))] = static_cast<char>(random.next());
    const std::string error = error_of([&] { EXPECT_TRUE(predict(bytes).allFinite()); });
    if (error.empty()) return;
    ++refused;
    EXPECT_THAT(error, StartsWith("p.dat: is not a dlib shape predictor, or is damaged"));
  });
  EXPECT_GT(refused, 50);
}

TEST(BandEdges, FindABandInNoiseAndStayInOrderWithoutOne) {
  constexpr int kRows = 40;
  const std::array<BandEdge, 2> edges{
      {{.step = {20, 0, 0}, .place = -5, .place_spread = 20},
       {.step = {-20, 0, 0}, .place = 5, .place_spread = 20, .gap = 10, .gap_spread = 20}}};
  for_random_cases(100, [&](cv::RNG& random) {
    Cues cues = Cues::NullaryExpr(kRows, 3, [&] { return random.uniform(-0.05F, 0.05F); });
    const Eigen::VectorXf lost = find_band_edges(cues, edges);
    EXPECT_LE(lost[0], lost[1]);

    const int first = random.uniform(4, 20);
    const int count = random.uniform(4, 15);
    cues.col(0).segment(first, count) += 1;
    const Eigen::VectorXf found = find_band_edges(cues, edges);
    EXPECT_NEAR(found[0], first - kRows / 2.0, 0.5);
    EXPECT_NEAR(found[1], first + count - kRows / 2.0, 0.5);
  });
}

}  // namespace
}  // namespace facetier
