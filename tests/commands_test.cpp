// The commands as a user runs them: their files, messages and exit statuses.

#include <fmt/ranges.h>

#include <numeric>

#include "core/base/files.h"
#include "core/base/json.h"
#include "core/media/video_reader.h"
#include "formats/eaf/eaf_reader.h"
#include "tests/support/eaf_check.h"
#include "tests/support/fixture.h"
#include "tests/support/synthetic_signer.h"

namespace facetier {
namespace {

using testing::IsEmpty;
using testing::Not;
using Commands = InFolder;

TEST_F(Commands, TheSampleGivesFilesThatElanOpens) {
  const fs::path base = utf8_path("out/Q&A #é 5%");
  fs::copy_file(sample_clip(), utf8_path("Q&A #é 5%.mp4"));
  const Outcome outcome = facetier("annotate \"Q&A #é 5%.mp4\" -o out --overlay");
  ASSERT_EQ(outcome.status, 0) << outcome.text;
  EXPECT_THAT(outcome.text, HasSubstr("S1: tracked in 100.0%"));
  EXPECT_THAT(elan_faults(with_suffix(base, ".eaf")), IsEmpty());
  EXPECT_THAT(read_file(with_suffix(base, ".eaf")), HasSubstr("brows.min_ms=120"));
  EXPECT_THAT(read_file(with_suffix(base, ".signals.csv")),
              testing::StartsWith("time_ms,signer,confidence,yaw,pitch,roll,brow_height,eye_"
                                  "opening,mouth_opening,mouth_width,"));

  const Results results(base);
  EXPECT_EQ(results.times, frame_times(sample_clip()));
  EXPECT_EQ(results.times, frame_times(with_suffix(base, ".overlay.mp4")));
  EXPECT_EQ(results.events("eyes", "blink").size(), 2U);
  for (const size_t frame : {42, 92})
    EXPECT_EQ(results.value("eyes", results.times[frame]), "blink");
  const std::vector<Tier> tiers = read_tiers(load_eaf(with_suffix(base, ".eaf")));
  EXPECT_EQ(std::ranges::find(tiers, "eyes@S1", &Tier::id)->at(results.times[42])->value, "blink");
}

TEST_F(Commands, TracksAreReusedOnlyWhileSoundAndOfTheSameContent) {
  ffmpeg("-i " + sample() + " -frames:v 20 a.mp4");
  ASSERT_EQ(facetier("annotate a.mp4 -o out").status, 0);
  const std::string first = read_file("out/a.signals.csv");
  EXPECT_THAT(facetier("annotate a.mp4 -o out").text, HasSubstr("tracks reused"));
  EXPECT_EQ(read_file("out/a.signals.csv"), first);

  write_file("out/a.tracks", read_file("out/a.tracks").replace(200, 4, "oops"));
  EXPECT_THAT(succeed("annotate a.mp4 -o out"), testing::Not(HasSubstr("reused")));
  EXPECT_EQ(read_file("out/a.signals.csv"), first);
  ffmpeg("-i " + sample() + " -frames:v 1 a.mp4");
  EXPECT_THAT(facetier("annotate a.mp4 -o out").text, HasSubstr("a.mp4: 1 frame"));
  EXPECT_THAT(elan_faults("out/a.eaf"), IsEmpty());
}

TEST_F(Commands, NobodysWorkIsOverwritten) {
  ffmpeg("-i " + sample() + " -frames:v 10 a.mp4");
  for (const char* name : {"a.eaf", "a.signals.csv", "a.events.csv", "a.tracks", "a.overlay.mp4"}) {
    fs::remove_all("out");
    write_file(fs::path("out") / name, "mine");
    const Outcome outcome = facetier("annotate a.mp4 -o out --overlay");
    EXPECT_EQ(outcome.status, 1) << name;
    EXPECT_THAT(outcome.text, HasSubstr(name));
    EXPECT_EQ(read_file(fs::path("out") / name), "mine");
  }

  write_file("curves/a.S1.curves.xml", "mine");
  EXPECT_THAT(facetier("annotate a.mp4 -o curves").text, HasSubstr("so it was kept"));
  EXPECT_EQ(read_file("curves/a.S1.curves.xml"), "mine");

  ASSERT_EQ(facetier("annotate a.mp4 -o kept").status, 0);
  write_file("kept/a.pfsx", "my view");
  EXPECT_EQ(facetier("annotate a.mp4 -o kept").status, 0);
  EXPECT_EQ(read_file("kept/a.pfsx"), "my view");
  const std::string corrected = read_file("kept/a.eaf") + "<!-- corrected -->";
  write_file("kept/a.eaf", corrected);
  EXPECT_THAT(facetier("annotate a.mp4 -o kept").text, HasSubstr("edited"));
  EXPECT_EQ(read_file("kept/a.eaf"), corrected);
}

TEST_F(Commands, BadInputsAreNamedAndTheOthersStillRun) {
  fs::create_directories("in/deep");
  ffmpeg("-i " + sample() + " -frames:v 10 in/deep/good.mp4");
  ffmpeg("-i " + sample() + " -frames:v 5 in/deep/good.avi");
  ffmpeg("-f lavfi -i sine=d=1 in/sound.mp4");
  ffmpeg("-f lavfi -i testsrc2=d=0.4 in/faceless.mp4");
  write_file("in/empty.mp4", "");
  write_file("in/cut.mp4", read_file("in/deep/good.mp4").substr(0, 900));
  const Outcome outcome = facetier("annotate in missing.mp4 -o out");
  EXPECT_EQ(outcome.status, 1);
  for (const char* message :
       {"missing.mp4: no such file", "empty.mp4: the file is empty",
        "sound.mp4: has sound but no video", "faceless.mp4: no face was found",
        "cut.mp4: is not a video, or is truncated", "2 of 7 inputs"}) {
    EXPECT_THAT(outcome.text, HasSubstr(message));
  }
  EXPECT_EQ(Results("out/deep/good").times.size(), 5U);
  EXPECT_EQ(Results("out/deep/good-2").times.size(), 10U);
  EXPECT_FALSE(fs::exists("out/faceless.eaf"));

  const auto searched = fs::last_write_time("out/faceless.tracks");
  const std::string quality = read_file("out/quality.csv");
  EXPECT_THAT(facetier("annotate in/faceless.mp4 -o out").text, HasSubstr("no face was found"));
  EXPECT_TRUE(fs::last_write_time("out/faceless.tracks") == searched);
  EXPECT_EQ(facetier("annotate my corpus -o out").status, 1);
  EXPECT_EQ(read_file("out/quality.csv"), quality);
}

TEST_F(Commands, ATierThatCannotBeJudgedIsNotCountedAsEmpty) {
  ffmpeg("-i " + sample() + " -frames:v 20 -vf scale=88:72 small.mp4");
  EXPECT_THAT(succeed("annotate small.mp4"),
              testing::AllOf(HasSubstr("gaze unknown"), HasSubstr("head_pitch 0")));
}

TEST_F(Commands, AnEafsVideoIsAmplifiedAndReviewedFromItsTracks) {
  ffmpeg("-i " + sample() + " -frames:v 20 story.mp4");
  write_labels("story.eaf", "story.mp4", "sign", {{{100, 400}, "x"}});
  succeed("annotate story.eaf -o out");
  EXPECT_THAT(succeed("amplify story.eaf -o out --tier sign") + succeed("review story.eaf -o out"),
              testing::Not(HasSubstr(".tracks")));
  EXPECT_EQ(frame_times("out/story.excerpt.amplified.mp4").size(), 9U);
  EXPECT_TRUE(fs::exists("out/story.review.html"));
  EXPECT_THAT(succeed("annotate story.eaf -o out"), HasSubstr("up to date"));
}

TEST_F(Commands, AModelOfOtherSignalsLabelsNothingUnderAHand) {
  SyntheticSigner(sample_clip()).film("a.mp4", 4, [](float t) {
    return Act{.brow_raise = 0.09F * (during(t, 0.5F, 1.2F) + during(t, 2, 3.5F)),
               .hand_on = t >= 2.5F && t < 3 ? region::kInnerLips[15] : -1};
  });
  write_file("labels.csv",
             "clip;tier;start_s;end_s;label\na.mp4;mouth_open;0,5;1,2;open\na.mp4;mouth_open;2;3,5;"
             "open\na.mp4;mouth_open;2,1;2,2;open\n");
  succeed("train states labels.csv --signal brow_height -o model.json");
  succeed("annotate a.mp4 --model model.json");
  const Results results("facetier-out/a");
  EXPECT_EQ(results.value("mouth_open", 2750), "hidden");
  EXPECT_EQ(results.value("mouth_open", 3250), "open");
}

TEST_F(Commands, WrongUsageIsExplained) {
  for (const auto& [arguments, message] :
       {std::pair("annotate a.mp4 --set brows.min_mss=3", "did you mean 'brows.min_ms'"),
        {"annotate a.mp4 --set gaze.sideways=0", "must lie between"},
        {"annotate a.mp4 --neutral 1.5-2", "START-END"},
        {"annotate --frobnicate a.mp4", "--frobnicate"},
        {"annotate a.mp4 --range 1-3", "for seconds, write 0:01-0:03"},
        {"annotate a.mp4 -output out", "write --output, with two hyphens"},
        {"annotate a.eaf --inplace", "did you mean '--in-place'"},
        {"annotate a.mp4 -o result.eaf", "use --into"},
        {"amplify a.mp4 --gain 0,2", "decimal point"},
        {"anotate a.mp4", "did you mean 'annotate'"},
        {". a.mp4", "name a command first"},
        {"train", "mouthing"},
        {"", "annotate"}}) {
    const Outcome outcome = facetier(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.text, HasSubstr(message));
  }
  EXPECT_THAT(succeed("help train states"), HasSubstr("--label"));
  EXPECT_THAT(facetier("annotators").text, HasSubstr("tier head_move"));
}

TEST_F(Commands, AgreePairsTiersAndLabels) {
  write_labels("a.eaf", "v.mp4", "Eyebrows", {{{400, 1200}, "up"}, {{2000, 2400}, "up"}});
  write_labels("b.eaf", "v.mp4", "brows@S1", {{{480, 1200}, "raised"}});
  EXPECT_THAT(facetier("agree a.eaf b.eaf").text, HasSubstr("no tier name in common"));
  const Json tier =
      parse_json(facetier("agree a.eaf b.eaf --tier Eyebrows=brows --label up=raised --json")
                     .text)["tiers"][0];
  EXPECT_EQ(tier["recall"], 0.5);
  EXPECT_EQ(tier["start_error_ms"], 80);
  EXPECT_EQ(tier["confusion"]["raised"]["raised"], 18);
  EXPECT_THAT(facetier("agree a.eaf a.eaf").text, HasSubstr("MCC 1.000, kappa 1.000"));
}

TEST_F(Commands, ALearntTierAnnotatesAnotherVideo) {
  const SyntheticSigner signer(sample_clip());
  signer.film(
      "taught.mp4", 10,
      [](float t) { return Act{.mouth_opening = 0.15F * during(std::fmod(t, 2.F), 0.8F, 1.4F)}; },
      15);
  signer.film(
      "new.mp4", 3, [](float t) { return Act{.mouth_opening = 0.15F * during(t, 1.5F, 2.5F)}; },
      15);
  std::vector<Event> events;
  for (Milliseconds start = 800; start < 10'000; start += 2000)
    events.push_back({{start, start + 600}, "=aa"});
  write_labels("taught.eaf", "taught.mp4", "Mouth", events);

  EXPECT_THAT(facetier("train states taught.eaf --tier mouth_open=Mouth").text,
              HasSubstr("has no label '=aa'"));
  EXPECT_THAT(facetier("train states taught.eaf --tier gesture=Mouth -o own.json").text,
              testing::ContainsRegex("after:  MCC (0.9|1.0)"));
  ASSERT_EQ(facetier("annotate new.mp4 -o out --model own.json").status, 0);
  // In the table, a label that a spreadsheet would run is marked as text.
  EXPECT_EQ(Results("out/new").value("gesture", 2000), "'=aa");
  EXPECT_EQ(Results("out/new").value("gesture", 1000), "");
  EXPECT_THAT(elan_faults("out/new.eaf"), IsEmpty());
  EXPECT_THAT(facetier("annotate new.mp4 --model taught.eaf").text,
              HasSubstr("taught.eaf: is not a"));
}

TEST_F(Commands, ALearntPoseModelGivesTheDegreesThatItWasTaught) {
  const SyntheticSigner signer(sample_clip());
  const auto pose = [](int i) {
    return HeadAngles{static_cast<float>(i % 6 * 8 - 20), static_cast<float>(i / 6 % 5 * 6 - 12),
                      0};
  };
  film("poses.mp4", 30, 1, [&](float t) { return signer.render({.head = pose(cvRound(t))}); });
  ffmpeg("-i poses.mp4 -start_number 0 %d.png");
  std::string table = "image,yaw,pitch\n";
  for (int i = 0; i < 30; ++i)
    table += fmt::format("{}.png,{},{}\n", i, 2 * pose(i).yaw, pose(i).pitch + 20);
  write_file("poses.csv", table);
  ASSERT_THAT(facetier("train pose poses.csv -o own.json").text, HasSubstr("wrote own.json"));
  ASSERT_EQ(facetier("annotate 16.png -o out --model own.json").status, 0);
  EXPECT_NEAR(Results("out/16").signals.at("yaw")[0], 24, 5);
  EXPECT_NEAR(Results("out/16").signals.at("pitch")[0], 20, 5);
}

/// OpenFace's table for the reference face, which shakes its head in the second second.
std::string openface_table(bool solid, const char* separator) {
  using namespace region;
  std::vector<int> points(kJaw.count);
  std::iota(points.begin(), points.end(), kJaw.first);
  for (const int point :
       {0,   1,   2,  3,  4,  14, 13, 12, 11, 10, 102, 103, 104, 105, 106, 107, 108,
        109, 110, 20, 33, 31, 28, 25, 23, 44, 47, 49,  36,  39,  41,  62,  80,  78,
        77,  76,  74, 72, 70, 68, 67, 66, 64, 82, 98,  97,  96,  92,  88,  87,  86})
    points.push_back(point);
  std::vector<std::string> cells{"frame", "timestamp", "confidence", "success"};
  const std::string_view axes = solid ? "XYZ" : "xy";
  for (size_t i = 0; i < 68 * axes.size(); ++i)
    cells.push_back(fmt::format("{}_{}", axes[i / 68], i % 68));
  std::string text = fmt::format("{}\n", fmt::join(cells, separator));
  for (int frame = 0; frame < 75; ++frame) {
    const float yaw = 8 * std::sin(0.5F * static_cast<float>(std::clamp(frame - 25, 0, 25)));
    const Landmarks face = (90 * HeadAngles{yaw, 0, 0}.rotation() * reference_face()).colwise() +
                           Eigen::Vector3f(0, 0, 900);
    cells = {std::to_string(frame + 1), fmt::format("{:.3f}", frame * 0.04), "0.98",
             frame == 70 ? "0" : "1"};
    for (size_t i = 0; i < 68 * axes.size(); ++i)
      cells.push_back(
          fmt::format("{:.1f}", face(static_cast<Eigen::Index>(i / 68), points[i % 68])));
    text += fmt::format("{}\n", fmt::join(cells, separator));
  }
  return text;
}

TEST_F(Commands, OpenFaceTablesAreAnnotatedHoweverTheyWereSaved) {
  write_file("in/solid.csv", openface_table(true, ", "));
  write_file("in/flat.csv", openface_table(false, ","));
  std::string resaved = openface_table(false, ";");
  std::ranges::replace(resaved, '.', ',');
  std::ranges::replace(resaved, '\n', '\r');
  write_file("in/resaved.csv", "Signer 4;;\r\n\r\n" + resaved + ";;;\r\n");
  write_file("in/labels.csv", "clip,label\nflat.csv,negation\n");
  const Outcome outcome = facetier("annotate in -o out");
  ASSERT_THAT(outcome.text, HasSubstr("3 of 3 inputs"));

  for (const char* name : {"out/solid", "out/flat"}) {
    const Results results(name);
    ASSERT_EQ(results.events("head_move", "shake").size(), 1U) << name;
    EXPECT_NEAR(measure_of(results.events("head_move", "shake")[0], "range"), 16, 1.5) << name;
    EXPECT_EQ(results.value("brows", 2800), "unknown");
    EXPECT_EQ(results.value("brows", 400), "");
    EXPECT_EQ(results.events("gaze", "unknown").at(0).span, (TimeSpan{0, 3000}));
  }
  EXPECT_EQ(read_file("out/resaved.signals.csv"), read_file("out/flat.signals.csv"));
  write_file("cut.csv", openface_table(false, ",").insert(2000, "x"));
  EXPECT_THAT(facetier("annotate cut.csv").text,
              testing::ContainsRegex("cut.csv: line [23]: .* is not a plain number"));
}

TEST_F(Commands, RealSigningGivesOneSignerAndAValidEaf) {
  REQUIRE_EVALUATION_DATA();
  const fs::path data = evaluation_data();
  for (const char* clip : {"libras-facs/bomdia_libras.mp4", "lsf/jauv_silence.webm",
                           "signbank-numbers/ns_100.mp4", "gsl-mouthing/χωριό_m.mp4"}) {
    const fs::path video = data / "signing" / utf8_path(clip);
    EXPECT_THAT(facetier(fmt::format("annotate \"{}\" -o out", utf8(video))).text,
                HasSubstr(" 1 signer\n"));
    const fs::path base = "out" / video.stem();
    EXPECT_THAT(elan_faults(with_suffix(base, ".eaf")), IsEmpty());
    EXPECT_THAT(schema_faults(with_suffix(base, ".eaf"), data / "elan/xsd/EAFv3.0.xsd"), IsEmpty());
    EXPECT_THAT(schema_faults(with_suffix(base, ".pfsx"), data / "elan/xsd/Prefs_v1.1.xsd"),
                IsEmpty());
  }
  EXPECT_THAT(Results("out/jauv_silence").events("mouth_open", "hidden"), Not(IsEmpty()));
  EXPECT_THAT(schema_faults("out/ns_100.pfsx", data / "elan/xsd/EAFv3.0.xsd"), Not(IsEmpty()))
      << "the check can fail";
}

}  // namespace
}  // namespace facetier
