// The whole pipeline, on a synthetic signer whose acts are known.

#include <fmt/format.h>

#include <numbers>
#include <opencv2/imgproc.hpp>

#include "core/base/files.h"
#include "tests/support/fixture.h"
#include "tests/support/synthetic_signer.h"

namespace facetier {
namespace {

using testing::Each;
using testing::IsEmpty;
using testing::IsNan;
using testing::Not;

constexpr int kSide = SyntheticSigner::kSide;

Act story(float t) {
  return {.head = {.yaw = 22 * during(t, 1, 2, 0.3F),
                   .pitch = 0,
                   .roll = -14 * during(t, 4.5F, 5.3F, 0.3F)},
          .brow_raise = 0.09F * during(t, 2.6F, 3.3F),
          .lids_closed = during(t, 0.5F, 0.66F, 0.06F),
          .mouth_opening = 0.13F * during(t, 3.6F, 4.1F, 0.06F)};
}

/// Enough life to be told from a poster.
Act listening(float t) {
  return {.head = {0, 0, 1.5F * std::sin(2 * t)}, .lids_closed = during(t, 1, 1.16F, 0.06F)};
}

class Signer : public InFolder {
 protected:
  static Results annotated(const std::string& name, const std::string& options = "") {
    succeed(fmt::format("annotate {} -o out {}", name, options));
    return Results(fs::path("out") / fs::path(name).stem());
  }

  [[nodiscard]] Results acted(float seconds, const Script& script,
                              const std::string& options = "") const {
    signer.film("a.mp4", seconds, script);
    return annotated("a.mp4", options);
  }

  static void expect_one(const Results& results, const char* tier, const char* value,
                         TimeSpan truth, Milliseconds slack) {
    const std::vector<Event> events = results.events(tier, value);
    ASSERT_EQ(events.size(), 1U) << tier << ' ' << value;
    EXPECT_NEAR(events[0].span.start, truth.start, slack) << tier;
    EXPECT_NEAR(events[0].span.end, truth.end, slack) << tier;
  }

  static void expect_same_events(const Results& original, const Results& other) {
    for (const char* tier : {"head_yaw", "head_roll", "brows", "mouth_open"}) {
      for (const Event& event : original.tiers.at(tier).events)
        expect_one(other, tier, event.value.c_str(), event.span, 34);
      EXPECT_EQ(other.tiers.at(tier).events.size(), original.tiers.at(tier).events.size()) << tier;
    }
    expect_one(other, "eyes", "blink", original.events("eyes", "blink").at(0).span, 34);
  }

  static void paste(cv::Mat3b& scene, const cv::Mat3b& face, cv::Point corner) {
    const cv::Rect area = cv::Rect(corner, face.size()) & cv::Rect({}, scene.size());
    if (!area.empty()) face(area - corner).copyTo(scene(area));
  }

  SyntheticSigner signer{sample_clip()};
};

TEST_F(Signer, EachActIsAnnotatedAtItsTimeWhateverTheContainerSays) {
  const Results results = acted(6, story);
  expect_one(results, "eyes", "blink", {500, 660}, 50);
  expect_one(results, "head_yaw", "left", {1000, 2000}, 100);
  expect_one(results, "brows", "raised", {2600, 3300}, 70);
  expect_one(results, "mouth_open", "open", {3600, 4100}, 50);
  expect_one(results, "head_roll", "right", {4500, 5300}, 100);
  EXPECT_THAT(results.events("head_pitch", "up"), IsEmpty());
  for (const char* angle : {"yaw", "pitch", "roll"}) {
    const float rest = mean(results.during(angle, {100, 400}));
    for (const TimeSpan expression : {TimeSpan{2700, 3200}, {3700, 4000}}) {
      EXPECT_NEAR(mean(results.during(angle, expression)), rest, 3)
          << "an expression moved " << angle;
    }
  }
  EXPECT_NEAR(mean(results.during("roll", {1300, 1700})), mean(results.during("roll", {100, 400})),
              1.5)
      << "a turn moved roll";
  EXPECT_NEAR(mean(results.during("brow_height", {1300, 1700})), 0, 1.5)
      << "a turn moved the brows";

  ffmpeg("-i a.mp4 -c copy remuxed.mkv");
  ffmpeg("-i a.mp4 -c copy -output_ts_offset 10 offset.ts");
  ffmpeg("-i a.mp4 -vf transpose=clock -qp 0 sideways.mp4");
  ffmpeg("-display_rotation 90 -i sideways.mp4 -c copy rotated.mp4");
  ffmpeg("-i a.mp4 -vf scale=192:256,setsar=4/3 -qp 0 anamorphic.mp4");
  ffmpeg("-i a.mp4 -vf hflip -qp 0 mirror.mp4");
  for (const char* name : {"remuxed.mkv", "offset.ts", "rotated.mp4", "anamorphic.mp4"}) {
    SCOPED_TRACE(name);
    expect_same_events(results, annotated(name));
  }
  const Results mirror = annotated("mirror.mp4");
  expect_one(mirror, "head_yaw", "right", {1000, 2000}, 100);
  expect_one(mirror, "head_roll", "left", {4500, 5300}, 100);
  expect_one(annotated("mirror.mp4", "--mirrored"), "head_yaw", "left", {1000, 2000}, 100);
}

TEST_F(Signer, HeadMovementsAreFoundAndMeasured) {
  const Results results = acted(11, [](float t) {
    return Act{
        .head = {.yaw = 6 * wave(t, 0.5F, 2, 2) + 25 * std::clamp((t - 8.5F) / 1.8F, 0.F, 1.F) +
                        1.5F * wave(t, 8.6F, 10.2F, 3.75F),
                 .pitch =
                     -14 * during(t, 2.8F, 3.1F, 0.25F) - 8 * std::abs(wave(t, 3.9F, 5.1F, 1.25F)),
                 .roll = 5 * wave(t, 5.7F, 6.7F, 2)},
        .size = 1 + 0.12F * during(t, 7.4F, 7.8F, 0.3F)};
  });
  for (const auto& [time, value] : {std::pair(1200, "shake"),
                                    {2950, "nod"},
                                    {4500, "nodding"},
                                    {6200, "tilting"},
                                    {7600, "thrust"},
                                    {9400, "shake"}}) {
    EXPECT_EQ(results.value("head_move", time), value) << time;
  }
  const Event shake = results.events("head_move", "shake").at(0);
  EXPECT_EQ(measure_of(shake, "turns"), 6);
  EXPECT_NEAR(measure_of(shake, "cycles_per_second"), 2, 0.3);
  // The sample's face is 60 pixels high and blurred, and the mesh reads its turns a little low.
  EXPECT_NEAR(measure_of(shake, "range") / 12, 1, 0.2);
  const Event tilting = results.events("head_move", "tilting").at(0);
  EXPECT_NEAR(measure_of(tilting, "range") / 10, 1, 0.1);
  EXPECT_NEAR(measure_of(tilting, "peak_velocity") / (20 * std::numbers::pi), 1, 0.15);
}

TEST_F(Signer, AClosureIsNotABlinkAndMouthingIsAction) {
  const Results results = acted(5, [](float t) {
    return Act{.lids_closed = during(t, 1, 2, 0.06F),
               .mouth_opening = 0.15F * std::abs(wave(t, 3, 4, 2))};
  });
  expect_one(results, "eyes", "closed", {1000, 2000}, 70);
  EXPECT_THAT(results.events("eyes", "blink"), IsEmpty());
  EXPECT_EQ(results.value("gaze", 1500), "unknown");
  expect_one(results, "mouth_action", "moving", {3000, 4000}, 200);
}

TEST_F(Signer, AHandHidesOnlyThePartThatItCovers) {
  const Results results =
      acted(3, [](float t) { return Act{.hand_on = t > 1 && t < 2 ? region::kOuterLips[5] : -1}; });
  for (const char* tier : {"mouth_open", "mouth_width", "mouth_action"})
    expect_one(results, tier, "hidden", {1000, 2000}, 70);
  EXPECT_THAT(results.during("mouth_opening", {1100, 1900}), Each(IsNan()));
  EXPECT_THAT(results.during("brow_height", {1100, 1900}), Each(Not(IsNan())));
  EXPECT_NEAR(mean(results.during("yaw", {1100, 1900})), mean(results.during("yaw", {100, 900})),
              3);
  EXPECT_NEAR(mean(results.during("pitch", {1100, 1900})),
              mean(results.during("pitch", {100, 900})), 1.5);
}

TEST_F(Signer, ProfilesAreMarkedSavedAndPooled) {
  signer.film("up.mp4", 2, [](float) { return Act{.brow_raise = 0.09F}; });
  signer.film("rest.mp4", 4, listening);
  ASSERT_EQ(facetier("annotate rest.mp4 -o out --neutral 0-900 --save-profile own.json").status, 0);
  expect_one(annotated("up.mp4", "--profile own.json"), "brows", "raised", {0, 2000}, 0);
  expect_one(annotated("up.mp4", "rest.mp4 --same-signer"), "brows", "raised", {0, 2000}, 0);
  EXPECT_THAT(annotated("up.mp4", "--neutral 0:00-0:01").events("brows", "raised"), IsEmpty());
  EXPECT_THAT(facetier("annotate up.mp4 -o out --neutral 9000-9500").text,
              HasSubstr("the face is not seen between"));
}

TEST_F(Signer, SomeoneLostAndFoundElsewhereIsOneSignerFromTheFirstFrame) {
  film("a.mp4", 4, 25, [&](float t) {
    cv::Mat3b scene(kSide, 2 * kSide, cv::Vec3b::all(90));
    if (t < 1.19F || t > 1.83F)
      paste(scene, signer.render(listening(t)), {t < 1.5F || t > 2.99F ? 0 : kSide, 0});
    return scene;
  });
  const Results results = annotated("a.mp4");
  EXPECT_THAT(Results("out/a", "S2").times, IsEmpty());
  for (const char* tier : {"head_yaw", "head_move", "brows", "eyes", "mouth_open"})
    expect_one(results, tier, "unknown", {1200, 1840}, 0);
  EXPECT_THAT(results.during("yaw", {1200, 1840}), Each(IsNan()));
}

TEST_F(Signer, AnAddresseeGetsTiersButAPosterAndAPasserByDoNot) {
  const cv::Mat3b still = signer.render({});
  film("a.mp4", 6, 25, [&](float t) {
    cv::Mat3b scene(2 * kSide, 3 * kSide, cv::Vec3b::all(90));
    paste(scene, still, {0, 0});
    paste(scene, signer.render(story(t)), {kSide, 0});
    paste(scene, signer.render(listening(t)), {2 * kSide, 0});
    paste(scene, still, {cvRound(400 * (t - 2)), kSide});
    return scene;
  });
  const Outcome outcome = facetier("annotate a.mp4 -o out -j 1");
  EXPECT_THAT(outcome.text, HasSubstr("2 signers"));
  EXPECT_THAT(outcome.text, HasSubstr("left out: a face that never moves"));
  EXPECT_THAT(outcome.text, HasSubstr("left out: a face that is seen only in passing"));
  expect_one(Results("out/a", "S1"), "brows", "raised", {2600, 3300}, 70);
  expect_one(Results("out/a", "S2"), "eyes", "blink", {1000, 1160}, 50);
  EXPECT_THAT(Results("out/a", "S2").events("brows", "raised"), IsEmpty());

  ASSERT_EQ(facetier("annotate a.mp4 -o threaded -j 5").status, 0);
  for (const char* name : {"a.tracks", "a.signals.csv", "a.events.csv"}) {
    EXPECT_EQ(fingerprint_file(fs::path("out") / name),
              fingerprint_file(fs::path("threaded") / name))
        << name;
  }
  EXPECT_THAT(facetier("annotate a.mp4 -o out --same-signer").text,
              HasSubstr("choose one with --signer"));
  EXPECT_EQ(facetier("annotate a.mp4 -o out --same-signer --signer S2").status, 0);
  EXPECT_THAT(facetier("annotate a.mp4 -o out --all-faces").text, HasSubstr("4 signers"));
}

TEST_F(Signer, ASmallFaceInAWideShotIsTrackedThroughout) {
  ffmpeg("-i " + sample() +
         " -frames:v 30 -vf scale=144:108,setsar=1,pad=1920:1080:1300:200:gray -preset ultrafast "
         "wide.mp4");
  const Results results = annotated("wide.mp4");
  EXPECT_EQ(results.times.size(), 30U);
  EXPECT_THAT(results.signals.at("yaw"), Each(Not(IsNan())));
}

}  // namespace
}  // namespace facetier
