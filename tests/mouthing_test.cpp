// Training, annotating and live recognition, on a synthetic signer who mouths made-up words.

#include <cstdio>
#include <iterator>
#include <sstream>
#include <thread>

#include "commands/live/live.h"
#include "core/base/files.h"
#include "core/base/installation.h"
#include "core/base/json.h"
#include "mouthing/mouthing_model.h"
#include "tests/support/eaf_check.h"
#include "tests/support/fixture.h"
#include "tests/support/synthetic_signer.h"

namespace facetier {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;

constexpr Milliseconds kBeat = 640;
const std::string kOpen = "open";
const std::string kPursed = "<ö & ü>";

/// A word on each beat. 'a' opens the mouth, 'b' purses it, 'x' spreads it, and 'h' is 'a' behind a
/// hand. 'c' looks like 'a' but sounds higher. A space is rest.
struct Speech {
  std::string beats;

  [[nodiscard]] static TimeSpan span(size_t beat) {
    const auto start = static_cast<Milliseconds>(beat) * kBeat + 200;
    return {start, start + 320 + 20 * static_cast<Milliseconds>(beat * 7 % 5)};
  }

  void film(const fs::path& file) const {
    const auto script = [&](float time) {
      const auto beat = static_cast<size_t>(time * 1000 / kBeat);
      const char word = beats[beat];
      const float place = (1000 * time - span(beat).start) / span(beat).duration();
      const float swell = std::sin(3.1416F * std::clamp(place, 0.F, 1.F));
      Act act{.head = {3 * std::sin(time), 0, 4 * std::sin(0.7F * time)}};
      if (word == 'a' || word == 'c' || word == 'h') act.mouth_opening = 0.2F * swell;
      if (word == 'b') act.mouth_opening = 0.06F * swell;
      if (word == 'b' || word == 'x') act.mouth_width += (word == 'b' ? -0.25F : 0.25F) * swell;
      if (word == 'h') act.hand_on = region::kInnerLips[5];
      return act;
    };
    SyntheticSigner(sample_clip()).film(file, beats.size() * kBeat / 1000.F, script, 25);
  }

  /// As an input of ffmpeg's.
  [[nodiscard]] std::string voice() const {
    std::string sum = "0.01*random(0)";
    for (size_t beat = 0; beat < beats.size(); ++beat) {
      if (beats[beat] == ' ') continue;
      sum += fmt::format("+0.3*sin({}*t)*between(t,{},{})", beats[beat] == 'c' ? 9000 : 3000,
                         span(beat).start / 1000.0, span(beat).end / 1000.0);
    }
    return fmt::format("-f lavfi -i \"aevalsrc='{}':s=16000:d={}\"", sum,
                       beats.size() * kBeat / 1000.0);
  }

  [[nodiscard]] std::string table(const std::string& clip) const {
    const std::map<char, std::string> words{{'a', kOpen}, {'b', kPursed}, {'c', "high"}};
    std::string text = "clip,start_ms,end_ms,word\n";
    for (size_t beat = 0; beat < beats.size(); ++beat) {
      if (words.contains(beats[beat])) {
        text += fmt::format("{},{},{},{}\n", clip, span(beat).start, span(beat).end,
                            words.at(beats[beat]));
      }
    }
    return text;
  }

  /// With an empty annotation for each word, in a time that starts at `origin` in the video.
  [[nodiscard]] std::string eaf(const std::string& clip, Milliseconds origin) const {
    std::string slots;
    std::string annotations;
    for (size_t beat = 0; beat < beats.size(); ++beat) {
      if (beats[beat] == ' ') continue;
      slots += fmt::format(R"(<TIME_SLOT TIME_SLOT_ID="s{0}" TIME_VALUE="{1}"/>
        <TIME_SLOT TIME_SLOT_ID="e{0}" TIME_VALUE="{2}"/>)",
                           beat, span(beat).start - origin, span(beat).end - origin);
      annotations += fmt::format(R"(<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a{0}"
        TIME_SLOT_REF1="s{0}" TIME_SLOT_REF2="e{0}"><ANNOTATION_VALUE/></ALIGNABLE_ANNOTATION>
        </ANNOTATION>)",
                                 beat);
    }
    return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
      <ANNOTATION_DOCUMENT AUTHOR="" DATE="2020-01-01T00:00:00Z" FORMAT="3.0" VERSION="3.0">
      <HEADER TIME_UNITS="milliseconds"><MEDIA_DESCRIPTOR MEDIA_URL="file:///{0}"
        RELATIVE_MEDIA_URL="./{0}" MIME_TYPE="video/mp4" TIME_ORIGIN="{1}"/></HEADER>
      <TIME_ORDER>{2}</TIME_ORDER><TIER TIER_ID="Spans" LINGUISTIC_TYPE_REF="t">{3}</TIER>
      <LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="t" TIME_ALIGNABLE="true"/></ANNOTATION_DOCUMENT>)",
                       clip, origin, slots, annotations);
  }
};

std::vector<Event> words_in(const fs::path& base) {
  Results results(base);
  std::vector<Event> words = results.tiers["mouthing"].events;
  std::erase_if(words, [](const Event& e) { return e.value == "hidden" || e.value == "unknown"; });
  return words;
}

std::vector<std::string> values_of(const std::vector<Event>& events) {
  std::vector<std::string> values(events.size());
  std::ranges::transform(events, values.begin(), &Event::value);
  return values;
}

/// The whole lines that have been printed so far.
std::vector<Json> json_lines(const fs::path& file) {
  std::vector<Json> lines;
  std::ifstream stream(file);
  for (std::string line; std::getline(stream, line) && !stream.eof();)
    lines.push_back(Json::parse(line));
  return lines;
}

class Mouthing : public InFolder {
 protected:
  static void learn(const Speech& lesson) {
    lesson.film("lesson.mp4");
    write_file("lesson.csv", lesson.table("lesson.mp4"));
    const Outcome trained = facetier("train mouthing lesson.csv -o model.json");
    ASSERT_EQ(trained.status, 0) << trained.text;
    EXPECT_THAT(trained.text, HasSubstr("2 words from 12 examples"));
    EXPECT_THAT(trained.text, HasSubstr("labels \\ model"));
  }
};

const Speech kLesson{"abx ba axbb xaab xba"};

TEST_F(Mouthing, FindsAndLabelsLearntWordsButNoOthers) {
  ASSERT_NO_FATAL_FAILURE(learn(kLesson));
  // Long enough to be searched in two parts, with a word on their border.
  const Speech story{" b xa b h a"};
  story.film("story.mp4");
  ASSERT_EQ(facetier("annotate story.mp4 -o out --model model.json").status, 0);
  const std::vector<Event> found = words_in("out/story");
  ASSERT_THAT(values_of(found), ElementsAre(kPursed, kOpen, kPursed, kOpen));
  EXPECT_NEAR(found[1].span.start, Speech::span(4).start, 80);
  EXPECT_NEAR(found[1].span.end, Speech::span(4).end, 80);
  EXPECT_GT(found[1].confidence, 0.5);
  EXPECT_EQ(Results("out/story").value("mouthing", Speech::span(8).start + 150), "hidden");
  EXPECT_THAT(elan_faults("out/story.eaf"), IsEmpty());

  write_file("mine.eaf", story.eaf("story.mp4", 300));
  fs::copy_file("out/story.tracks", "out/mine.tracks");
  ASSERT_EQ(facetier("annotate mine.eaf -o out --model model.json --mouthing-spans Spans").status,
            0);
  const std::vector<Event> given = words_in("out/mine");
  ASSERT_THAT(values_of(given), ElementsAre(kPursed, kOpen, kPursed, kOpen));
  EXPECT_EQ(given[1].span, (TimeSpan{Speech::span(4).start - 300, Speech::span(4).end - 300}));
  EXPECT_THAT(facetier("annotate mine.eaf -o out --model model.json --mouthing-spans Span").text,
              HasSubstr("did you mean 'Spans'"));
  EXPECT_EQ(facetier("annotate mine.eaf -o out --mouthing-spans Spans").status, 2);
  std::string named = read_file("mine.eaf");
  write_file("mine.eaf", named.replace(named.find("Spans"), 5, "Spans@anna"));
  write_file("who.csv", "file,signer\nmine.eaf,anna\n");
  succeed("annotate who.csv -o out --model model.json --mouthing-spans Spans");
  EXPECT_EQ(Results("out/mine", "anna").events("mouthing", kOpen).size(), 2U);

  ASSERT_EQ(facetier("annotate story.mp4 -o out").status, 0);
  EXPECT_THAT(read_file("out/story.eaf"), Not(HasSubstr("mouthing@")));

  // A model that has lost any of its parts is refused by name.
  const Json model = Json::parse(read_file("model.json"));
  for (const char* part : {"/words", "/judgings", "/hmms/streams", "/hmms/stays/values",
                           "/judgings/0/naming/values"}) {
    Json damaged = model;
    damaged[Json::json_pointer(part)].erase(0);
    write_file("damaged.json", damaged.dump());
    EXPECT_THAT(error_of([] { MouthingModel::load("damaged.json"); }),
                HasSubstr("damaged.json: is a damaged facetier mouthing model"))
        << part;
  }
}

TEST_F(Mouthing, SoundTellsApartWordsThatLookAlikeAndTheLipsTakeOverWithoutIt) {
  const Speech lesson{"abc cba acb bca cab"};
  const Speech story{" cab"};
  for (const auto& [speech, name] : {std::pair(lesson, "lesson"), {story, "story"}}) {
    speech.film(fmt::format("{}.mp4", name));
    ffmpeg(fmt::format("-i {0}.mp4 {1} -c:v copy {0}-voiced.mp4", name, speech.voice()));
  }
  write_file("lesson.csv", lesson.table("lesson-voiced.mp4"));
  const std::string report = succeed("train mouthing lesson.csv --method aam,sound -o model.json");
  std::istringstream row(report.substr(report.find("% right") + 7));
  const std::vector<double> by_weight(std::istream_iterator<double>(row), {});
  ASSERT_EQ(by_weight.size(), 11);
  const double mixed =
      by_weight.at(std::lround(10 * MouthingModel::load("model.json").best_sound_weight()));
  EXPECT_GT(mixed, by_weight.front());
  EXPECT_GT(mixed, by_weight.back());

  facetier("annotate story-voiced.mp4 -o out --model model.json");
  EXPECT_THAT(values_of(words_in("out/story-voiced")), ElementsAre("high", kOpen, kPursed));
  EXPECT_THAT(facetier("annotate story.mp4 -o out --model model.json").text,
              HasSubstr("read from the lips"));
  EXPECT_THAT(values_of(words_in("out/story")), testing::Contains(kPursed));
  facetier("annotate story.mp4 -o out --model model.json --set mouthing.sound_weight=1");
  EXPECT_EQ(Results("out/story").value("mouthing", 1000), "unknown");
}

TEST_F(Mouthing, WhatCannotBeLearntIsRefusedBeforeAnyTracking) {
  fs::create_directory("a");
  fs::copy_file(sample_clip(), "a/one.mp4");
  fs::copy_file(sample_clip(), "two.mp4");
  std::string table = "clip,slot,start_ms,end_ms,word\n";
  for (int i = 0; i < 10; ++i) {
    table += fmt::format("{},{},{},{},{}\n", i < 7 ? "a/one.mp4" : "two.mp4",
                         i % 2 == 0 ? "colour" : "digit", 300 * i, 300 * i + 250,
                         i % 2 == 0 ? "red" : "six");
  }
  write_file("words.csv", table);
  const auto refusal = [](const std::string& options) {
    const Outcome outcome = facetier("train mouthing words.csv -o model.json " + options);
    EXPECT_NE(outcome.status, 0);
    return outcome.text;
  };
  EXPECT_THAT(refusal("--tier all --clips a"),
              HasSubstr("too few examples: two words need at least 4 each, and there are 4 of "
                        "'red', 3 of 'six'"));
  EXPECT_THAT(refusal("--tier colour"), HasSubstr("there are 5 of 'red'"));
  EXPECT_THAT(refusal(""), HasSubstr("colour, digit"));
  EXPECT_THAT(refusal("--tier color"), HasSubstr("did you mean 'colour'"));
  EXPECT_THAT(refusal("--tier all --method lpb"), HasSubstr("there is no method 'lpb'"));
  EXPECT_THAT(refusal("--tier all --clips b"), HasSubstr("none of the labelled videos lies in b"));
  EXPECT_FALSE(fs::exists("facetier-out") || fs::exists("model.json"));
}

using Live = Mouthing;

TEST_F(Live, PrintsEachWordBeforeAPacedPipeHasGivenHalfASecondMore) {
  ASSERT_NO_FATAL_FAILURE(learn(kLesson));
  const Speech story{"  a b xa  b "};
  story.film("story.mp4");
  ffmpeg("-i story.mp4 story.y4m");
  const std::string video = read_file("story.y4m");
  const size_t header = video.find("FRAME");
  const size_t frame = 6 + SyntheticSigner::kSide * SyntheticSigner::kSide * 3 / 2;

  const std::string command =
      fmt::format("\"{}\" live - --model model.json > lines", utf8(installed_program()));
#ifdef _WIN32
  std::unique_ptr<FILE, int (*)(FILE*)> pipe(_popen(command.c_str(), "wb"), _pclose);
#else
  // NOLINTNEXTLINE(bugprone-command-processor): the command is the test's own
  std::unique_ptr<FILE, int (*)(FILE*)> pipe(popen(command.c_str(), "w"), pclose);
#endif
  const auto words = [] {
    std::vector<Json> lines = json_lines("lines");
    std::erase_if(lines, [](const Json& line) { return line["tier"] != "mouthing"; });
    return lines;
  };
  // The pipe stops at half a second after each word, until the word is printed.
  size_t sent = 0;
  size_t count = 0;
  for (const size_t beat : {2, 4, 7, 10}) {
    const size_t until = header + frame * ((Speech::span(beat).end + 500) / 40);
    sent += std::fwrite(video.data() + sent, 1, until - sent, pipe.get());
    std::fflush(pipe.get());
    for (int patience = 3000; words().size() <= count && patience > 0; --patience)
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    ASSERT_EQ(words().size(), ++count);
    EXPECT_EQ(words().back()["value"], story.beats[beat] == 'a' ? kOpen : kPursed);
    EXPECT_NEAR(words().back()["end_ms"].get<double>(), Speech::span(beat).end, 80);
  }
  pipe.reset();

  EXPECT_EQ(words().size(), count);
  int openings = 0;
  for (const Json& line : json_lines("lines")) {
    EXPECT_LT(line["at_ms"].get<int>() - line["end_ms"].get<int>(), 500) << line;
    openings += line["tier"] == "mouth_open" && line["start_ms"] >= Speech::span(7).start - 40 &&
                line["end_ms"] <= Speech::span(7).end + 40;
  }
  EXPECT_GT(openings, 0);
}

TEST_F(Live, ReportsBlinksAndAMissingFaceAndStopsWhenCancelled) {
  ffmpeg("-i " + sample() + " -vf tpad=start_duration=5 -q:v 2 late.nut");
  std::vector<LiveEvent> events;
  live({.source = "late.nut", .only = {"eyes"}}, [&](const LiveEvent& e) { events.push_back(e); });
  ASSERT_FALSE(events.empty());
  // It began before the window did.
  EXPECT_EQ(events[0].event.value, "unknown");
  EXPECT_EQ(events[0].event.span.start, 0);
  EXPECT_NEAR(events[0].event.span.end, 5100, 150);
  EXPECT_TRUE(Json::parse(events[0].json())["confidence"].is_null());
  EXPECT_TRUE(std::ranges::any_of(events, [](const LiveEvent& e) {
    return e.event.value == "blink" && e.event.span.overlap({8040, 8140}) > 0;
  }));
  for (const LiveEvent& event : events) EXPECT_EQ(event.tier, "eyes");

  int frames = 0;
  const auto cancel = [&](double) {
    if (++frames == 3) throw Cancelled{};
  };
  EXPECT_THROW(live({.source = "late.nut"}, [](const LiveEvent&) {}, cancel), Cancelled);
}

TEST_F(Live, SaysWhyASourceCannotBeRead) {
  write_file("notes.txt", "no video");
  EXPECT_THAT(facetier("live - < notes.txt").text, HasSubstr("standard input: gives no video"));
  EXPECT_THAT(facetier("live absent").text, HasSubstr("absent: there is no such pipe"));
  EXPECT_THAT(facetier("live camera:absent").text, HasSubstr("camera absent: "));
  EXPECT_THAT(error_of([] { LiveOptions{.source = "scheme://name"}.check(); }),
              HasSubstr("no network address"));
}

}  // namespace
}  // namespace facetier
