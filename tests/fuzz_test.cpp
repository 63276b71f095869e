// Feeds each reader seeded mutations of a good input. A reader may take one or refuse it, but it
// must not crash, and what it takes must be usable. For a long run under the sanitizers:
//
//   FACETIER_FUZZ_CASES=20000 ./dev sanitize address -R Fuzz

#include "annotators/built_in.h"
#include "core/annotation/state_model.h"
#include "core/base/installation.h"
#include "core/base/json.h"
#include "core/face/pose_model.h"
#include "core/face/streams.h"
#include "formats/eaf/eaf_editor.h"
#include "formats/eaf/eaf_reader.h"
#include "formats/openface/openface.h"
#include "formats/recognizer/protocol.h"
#include "formats/settings/settings.h"
#include "formats/tracks/face_block.h"
#include "formats/tracks/track_file.h"
#include "tests/support/fixture.h"
#include "tests/support/property.h"

namespace facetier {
namespace {

constexpr std::array kTokens{"0",
                             "1",
                             "-1",
                             "2",
                             "1e-45",
                             "3e38",
                             "1e308",
                             "nan",
                             "2147483647",
                             "4294967296",
                             "9223372036854775807",
                             "-9223372036854775808",
                             "18446744073709551615",
                             "",
                             "null",
                             "true",
                             "[]",
                             "{}",
                             "\"\"",
                             "\"",
                             ",",
                             "\n",
                             "<",
                             "&#0;",
                             "\xFF",
                             "ts1",
                             "a1"};

std::string mutated(std::string text, cv::RNG& random) {
  const auto below = [&](size_t limit) {
    return static_cast<size_t>(random.uniform(0, static_cast<int>(limit)));
  };
  for (size_t steps = 1 + below(3); steps > 0 && !text.empty(); --steps) {
    size_t at = below(text.size());
    // Most of a model is weights, and the sizes and kinds that can do harm follow a key.
    if (const size_t key = text.find_first_of(":=", at); key != std::string::npos && below(2) == 0)
      at = std::min(text.find_first_not_of(":= \"[", key), text.size() - 1);
    const size_t length = 1 + below(below(2) == 0 ? 8 : 200);
    switch (below(8)) {
      case 0: text[at] = static_cast<char>(below(256)); break;
      case 1: text.erase(at, length); break;
      case 2: text.insert(below(text.size()), text.substr(at, length)); break;
      case 3: text.resize(below(4) == 0 ? at : text.size()); break;
      default:
        text.replace(at, text.find_first_of(",\"]}<\n", at) - at,
                     kTokens.at(below(kTokens.size())));
    }
  }
  return text;
}

class Fuzz : public InFolder {
 protected:
  /// `read` gets the text, which is also in the file "input".
  static void fuzz(const std::string& good, const std::function<void(const std::string&)>& read) {
    const char* chosen = std::getenv("FACETIER_FUZZ_CASES");
    const auto attempt = [&](const std::string& text) {
      std::ofstream("input", std::ios::binary) << text;
      return error_of([&] { read(text); });
    };
    ASSERT_EQ(attempt(good), "");
    int refused = 0;
    for_random_cases(chosen != nullptr ? std::stoi(chosen) : 60, [&](cv::RNG& random) {
      refused += attempt(mutated(good, random)).empty() ? 0 : 1;
    });
    EXPECT_GT(refused, 0);
  }

  /// For a reader of files, whose every refusal must name the file.
  static void fuzz_file(const std::string& good, const std::function<void()>& read) {
    fuzz(good, [&](const std::string&) {
      const std::string error = error_of(read);
      if (error.empty()) return;
      EXPECT_THAT(error, testing::StartsWith("input: "));
      throw std::runtime_error(error);
    });
  }

  static std::string openface_table() {
    std::string table = "frame, timestamp, confidence, success";
    std::string points;
    for (const char axis : {'x', 'y'}) {
      for (int i = 0; i < 68; ++i) {
        table += fmt::format(", {}_{}", axis, i);
        points +=
            fmt::format(", {:.1f}", axis == 'x' ? 300 + 80 * std::cos(i / 3.0) : 200 + 2.0 * i);
      }
    }
    for (int frame = 1; frame <= 4; ++frame)
      table += fmt::format("\n{}, {}, 0.98, 1{}", frame, frame / 25.0, points);
    return table;
  }

  static void expect_usable(const TrackInfo& info) {
    const Timeline timeline(info.times, info.unread);
    for (const Person& person : info.people) EXPECT_GT(timeline.span(person.seen).duration(), 0);
    Milliseconds last = 0;
    for (const TimeSpan gap : timeline.gaps()) EXPECT_GE(gap.start, std::exchange(last, gap.end));
  }
};

TEST_F(Fuzz, OpenFace) {
  fuzz_file(openface_table(), [] {
    expect_usable(read_openface(
        "input", [](const Face& face) { EXPECT_TRUE(std::isfinite(face.confidence)); }));
  });
}

TEST_F(Fuzz, Tracks) {
  write_file("table.csv", openface_table());
  std::vector<Face> faces;
  PendingFile file("good.tracks");
  TrackWriter writer(file);
  TrackInfo info =
      read_openface("table.csv", [&](const Face& face) { writer.add(faces.emplace_back(face)); });
  ASSERT_EQ(faces.size(), 4);
  info.unread = {{200, 300}};
  writer.finish(info);
  fuzz_file(read_file(file.temporary()), [] {
    const TrackFile track("input");
    for (size_t block = 0; block < track.block_count(); ++block)
      EXPECT_FALSE(track.read_block(block).empty());
  });
  // The checksums keep nearly all of that from the parsers behind them.
  fuzz(to_json_text({info, {24, 99}}),
       [](const std::string& text) { expect_usable(parse_track_index(text).info); });
  fuzz(pack_faces(faces, 0), [](const std::string& bytes) {
    for (const Face& face : unpack_faces(bytes, 0)) EXPECT_GT(face.box.side, 0);
  });
}

TEST(FuzzFindings, ANumberBeyondAnyCountIsRefused) {
  EXPECT_THAT(error_of([] { parse_track_index(R"({"offsets": [3e38]})"); }),
              HasSubstr("too large"));
}

TEST_F(Fuzz, StateModels) {
  fuzz_file(read_file(installed_model("states.json")), [] {
    for (const StateModel& model : StateModels::load("input").models) {
      const Eigen::MatrixXf features = Eigen::MatrixXf::Ones(std::ssize(model.features), 3);
      EXPECT_EQ(model.classifier.probabilities(features).rows(), std::ssize(model.labels) + 1);
    }
  });
}

TEST_F(Fuzz, PoseModel) {
  const Landmarks landmarks = Landmarks::Random();
  const std::vector<std::uint8_t> skin(stream::kSkinMask.bytes);
  const PoseEvidence evidence(landmarks, fit_head(landmarks), skin);
  fuzz_file(read_file(installed_model("pose.json")), [&] {
    EXPECT_EQ(PoseModel::load("input").estimate(evidence).roll, evidence.angles.roll);
  });
}

TEST_F(Fuzz, Settings) {
  const AnnotatorSet all(built_in_annotators());
  fuzz_file(Settings{}.text(all), [&] {
    AnnotatorSet annotators = all;
    write_file("again", Settings::load("input", annotators).text(annotators));
    EXPECT_EQ(error_of([&] { Settings::load("again", annotators); }), "");
  });
}

TEST_F(Fuzz, RecognizerParameters) {
  fuzz(
      R"(<?xml version="1.0" encoding="UTF-8"?><PARAM><param name="video">file:///C:/Q&amp;A é.mp4</param>)"
      R"(<param name="offset_ms">1.0E-4</param><param name="brows">no</param></PARAM>)",
      [](const std::string& text) {
        const RecognizerCall call(text);
        EXPECT_TRUE(std::isfinite(call.number("offset_ms").value_or(0)));
        EXPECT_LE(call.path("video").native().size(), text.size());
        EXPECT_EQ(call.yes("brows", true), call.text("brows") != "no");
      });
}

TEST_F(Fuzz, Eaf) {
  NamedTier tier{
      "brows@S1", "S1", {{{0, 5}, "up"}, {{5, 9}, "up"}}, TierType::own({.id = "brows"}, {{"up"}})};
  const xml::Document good = empty_eaf();
  good.root().set_attribute("DATE", "2026-01-01T00:00:00Z");
  EafHeader(good).link_media({{"file:///C:/a.mp4", "./a.mp4"}, "video/mp4", 40});
  EafEditor(good).put_tier(tier);
  tier.events.pop_back();
  fuzz_file(good.text(), [&] {
    const xml::Document eaf = load_editable_eaf("input");
    EafHeader(eaf).move("input", "elsewhere/copy.eaf");
    const TierOutcome outcome = EafEditor(eaf).put_tier(tier);
    EXPECT_THAT(read_tiers(xml::Document::parse(eaf.text(), "output")),
                testing::Contains(testing::Field(&Tier::id, outcome.name)));
  });
}

}  // namespace
}  // namespace facetier
