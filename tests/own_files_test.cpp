#include <sstream>

#include "commands/annotate/annotate.h"
#include "commands/train/labels.h"
#include "core/base/files.h"
#include "core/base/json.h"
#include "corpus/analyser.h"
#include "corpus/in_place.h"
#include "formats/eaf/eaf_editor.h"
#include "formats/eaf/eaf_reader.h"
#include "formats/exports/exports.h"
#include "tests/support/eaf_check.h"
#include "tests/support/fixture.h"

namespace facetier {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;

std::string media(const std::string& url, const std::string& more = "") {
  return fmt::format(R"(<MEDIA_DESCRIPTOR MEDIA_URL="{}" MIME_TYPE="video/mp4" {}/>)", url, more);
}

/// With a comment, an unaligned slot, an emoji and an element of no schema.
std::string linguists_eaf(const std::string& header, const std::string& format = "3.0") {
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<!-- checked by Maria -->
<ANNOTATION_DOCUMENT AUTHOR="M" DATE="2020-01-01T00:00:00Z" FORMAT="{0}" VERSION="{0}">
<HEADER>{1}</HEADER>
<TIME_ORDER>
<TIME_SLOT TIME_SLOT_ID="ts1" TIME_VALUE="1000"/>
<TIME_SLOT TIME_SLOT_ID="ts7"/>
<TIME_SLOT TIME_SLOT_ID="ts3" TIME_VALUE="2000"/>
</TIME_ORDER>
<TIER LINGUISTIC_TYPE_REF="words" TIER_ID="gloss">
<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a4" TIME_SLOT_REF1="ts1" TIME_SLOT_REF2="ts7"><ANNOTATION_VALUE> 👋 &amp; é
</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>
<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a9" TIME_SLOT_REF1="ts7" TIME_SLOT_REF2="ts3"><ANNOTATION_VALUE>WHO</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>
</TIER>
<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="words" TIME_ALIGNABLE="true"/>
<ARCHIVE_NOTE shelf="7"/>
</ANNOTATION_DOCUMENT>
)",
                     format, header);
}

std::string with(std::string text, const std::string& old, const std::string& replacement) {
  return text.replace(text.find(old), old.size(), replacement);
}

/// Whether all of one document's tags and text are in another, in their order.
testing::AssertionResult is_within(const std::string& before, const std::string& after) {
  const auto plain = [](const std::string& text) {
    return xml::Document::parse(text, "eaf").text();
  };
  const std::string whole = plain(after);
  std::istringstream pieces(plain(before));
  size_t place = 0;
  for (std::string piece; std::getline(pieces, piece, '<');) {
    piece.erase(piece.find_last_not_of("/> \t\n") + 1);
    if (piece.find("lastUsedAnnotationId") != std::string::npos) continue;
    place = whole.find(piece, place);
    if (place == std::string::npos) return testing::AssertionFailure() << "lost: " << piece;
  }
  return testing::AssertionSuccess();
}

/// Each tier's annotations, as "START-END value".
std::map<std::string, std::vector<std::string>> tiers_in(const xml::Document& eaf) {
  std::map<std::string, std::vector<std::string>> tiers;
  for (const Tier& tier : read_tiers(eaf)) {
    std::vector<std::string>& lines = tiers[tier.id];
    for (const Event& e : tier.events)
      lines.push_back(fmt::format("{}-{} {}", e.span.start, e.span.end, e.value));
  }
  return tiers;
}

auto tiers_in(const fs::path& eaf) { return tiers_in(load_eaf(eaf)); }

NamedTier brows(std::vector<Event> events = {{{1200, 1300}, "raised"}}) {
  return {"brows@S1", "S1", std::move(events),
          TierType::own({.id = "brows"}, {{"raised"}, {"lowered"}})};
}

std::string with_tier(const std::string& text, const NamedTier& tier = brows()) {
  const xml::Document eaf = xml::Document::parse(text, "eaf");
  EafEditor(eaf).put_tier(tier);
  return eaf.text();
}

TEST(EafEditor, AddsATierAndChangesNothingElse) {
  const std::string before = linguists_eaf("");
  const std::string after = with_tier(before);
  EXPECT_TRUE(is_within(before, after));
  auto tiers = tiers_in(xml::Document::parse(after, "eaf"));
  EXPECT_THAT(tiers["gloss"], ElementsAre("1000-1500  👋 & é\n", "1500-2000 WHO"));
  EXPECT_THAT(tiers["brows@S1"], ElementsAre("1200-1300 raised"));
  EXPECT_THAT(after, HasSubstr(R"(ANNOTATION_ID="a10")"));
  EXPECT_LT(after.find(R"(TIME_VALUE="1300")"), after.find(R"(TIME_VALUE="2000")"));
  EXPECT_EQ(with_tier(after), after);
}

TEST(EafEditor, ReplacesAnUntouchedTierWhateverItsIds) {
  // ELAN numbers the slots anew when it saves.
  std::string saved = with_tier(linguists_eaf(""));
  while (saved.find("\"ts") != std::string::npos) saved = with(saved, "\"ts", "\"slot");
  const std::string after = with_tier(saved, brows({{{50, 90}, "lowered"}}));
  EXPECT_THAT(tiers_in(xml::Document::parse(after, "eaf"))["brows@S1"],
              ElementsAre("50-90 lowered"));
  EXPECT_THAT(after, Not(HasSubstr("1200")));
}

TEST(EafEditor, KeepsAnAnnotationThatAPersonWorkedOn) {
  const std::string machine = with_tier(linguists_eaf(""));
  const std::string child =
      R"(<TIER TIER_ID="why" PARENT_REF="brows@S1"><ANNOTATION><REF_ANNOTATION )"
      R"(ANNOTATION_ID="a11" ANNOTATION_REF="a10"/></ANNOTATION></TIER><LINGUISTIC_TYPE )";
  for (const std::string& edited :
       {with(machine, "\"1300\"", "\"1301\""), with(machine, "VALUE>raised", "VALUE>lowered"),
        with(machine, "ANNOTATOR=\"facetier", "ANNOTATOR=\"Maria"),
        with(machine, "<LINGUISTIC_TYPE ", child),
        with(machine, "<ARCHIVE_NOTE",
             R"(<REF_LINK_SET><GROUP_REF_LINK REFS="a4 a10"/></REF_LINK_SET><ARCHIVE_NOTE)")}) {
    const xml::Document eaf = xml::Document::parse(edited, "eaf");
    const auto before = tiers_in(eaf);
    const TierOutcome outcome = EafEditor(eaf).put_tier(brows({}));
    EXPECT_TRUE(outcome.kept_whole || outcome.judgements == 1);
    EXPECT_EQ(tiers_in(eaf), before);
    EXPECT_THAT(eaf.text(), HasSubstr(R"(ALIGNABLE_ANNOTATION ANNOTATION_ID="a10")"));
  }
}

TEST(EafEditor, StepsAsideForAPersonsTierOfTheSameName) {
  const std::string after = with_tier(with(linguists_eaf(""), "\"gloss\"", "\"brows@S1\""));
  auto tiers = tiers_in(xml::Document::parse(after, "eaf"));
  EXPECT_THAT(tiers["brows@S1"], Contains("1500-2000 WHO"));
  EXPECT_THAT(tiers["brows@S1-auto"], ElementsAre("1200-1300 raised"));
  EXPECT_EQ(with_tier(after), after);
}

TEST(EafEditor, WritesOnlyWhatAnOldFormatAllows) {
  const std::string old = with_tier(linguists_eaf("", "2.3"));
  for (const char* newer :
       {"<PROPERTY", "ANNOTATOR=", "CVE_REF", "CV_ENTRY_ML", "<LANGUAGE", "TIER_ID=\"brows@"})
    EXPECT_THAT(old, Not(HasSubstr(newer)));
  const std::string upgraded =
      with_tier(with(old, "FORMAT=\"2.3\"", "FORMAT=\"3.0\""), brows({{{5, 9}, "raised"}}));
  auto tiers = tiers_in(xml::Document::parse(upgraded, "eaf"));
  EXPECT_EQ(tiers.size(), 2);
  EXPECT_THAT(tiers["brows_S1"], ElementsAre("5-9 raised"));
}

TEST(EafEditor, TakesAHundredThousandAnnotations) {
  constexpr Milliseconds kCount = 100'000;
  std::vector<Event> events;
  events.reserve(kCount);
  for (Milliseconds i = 0; i < kCount; ++i) events.push_back({{10 * i, 10 * i + 5}, "raised"});
  const xml::Document eaf = empty_eaf();
  EafEditor(eaf).put_tier(brows(events));
  events.pop_back();
  EXPECT_FALSE(EafEditor(eaf).put_tier(brows(events)).kept_whole);
  EXPECT_EQ(eaf.root().child("TIME_ORDER")->children().size(), 2 * (kCount - 1));
  EXPECT_EQ(read_tiers(eaf).at(0).events.back().span, events.back().span);
}

TEST(Xml, OmitsLayoutAndContentsButNoText) {
  const std::string text = "<r>\n <a> <b/> <b><b>x</b></b></a>\n <a/> <c> &amp; &lt; </c>\n</r>";
  const auto read = [&](const xml::Omissions& omissions) {
    return xml::Document::parse(text, "", omissions).text();
  };
  EXPECT_THAT(read({}), HasSubstr(text));
  EXPECT_THAT(read({.layout = true}),
              HasSubstr("<r><a><b/><b><b>x</b></b></a><a/><c> &amp; &lt; </c></r>"));
  EXPECT_THAT(read({true, {"a"}}), HasSubstr("<r><a/><a/><c> &amp; &lt; </c></r>"));
  EXPECT_THAT(error_of([] { xml::Document::parse("<r><a><b></a></r>", "", {true, {"a"}}); }),
              HasSubstr("not well-formed"));
}

TEST(Exports, KeepTextAsText) {
  NamedTier tier = brows({{{500, 1250}, "=\"<b>\" -->", 0.5F}});
  const auto text = [&](const char* format) {
    return ExportFormat::named(format).text({&tier, 1}, 2000);
  };
  EXPECT_EQ(text("tab"), "brows@S1\tS1\t500\t1250\t750\t'=\"<b>\" -->\n");
  EXPECT_EQ(text("vtt"),
            "WEBVTT\n\n00:00:00.500 --> 00:00:01.250\nbrows@S1: =\"&lt;b&gt;\" --&gt;\n");
  EXPECT_EQ(parse_json(text("json"))["tiers"][0]["events"][0]["value"], tier.events[0].value);
  EXPECT_THAT(text("TextGrid"), HasSubstr("intervals: size = 3\n"));
  EXPECT_THAT(text("TextGrid"),
              HasSubstr("xmax = 1.25\n            text = \"=\"\"<b>\"\" -->\"\n"));
  EXPECT_THAT(error_of([] { ExportFormat::named("textgird"); }),
              HasSubstr("did you mean 'textgrid'"));
}

class OwnFiles : public InFolder {
 protected:
  /// Two seconds of the sample, with a blink at 1.4 s.
  static void film(const std::string& file, const std::string& more = "") {
    fs::create_directories(fs::absolute(file).parent_path());
    ffmpeg(fmt::format("-i {} -t 2 -an -c copy {} {}", sample(), more, file));
  }

  static std::string succeeds(const std::string& arguments) {
    return succeed("annotate " + arguments);
  }

  static void fails(const std::string& arguments, int status, const std::string& cause) {
    const Outcome outcome = facetier("annotate " + arguments);
    EXPECT_EQ(outcome.status, status) << outcome.text;
    EXPECT_THAT(outcome.text, HasSubstr(cause));
  }
};

TEST_F(OwnFiles, EveryRealEafStaysWholeAndGainsNoSchemaFault) {
  REQUIRE_EVALUATION_DATA();
  const fs::path data = evaluation_data() / "elan";
  for (const fs::path& file : files_in(data)) {
    // The two largest are alike, and slow to validate.
    if (!is_eaf(file) || file.stem() == "pympi-sample-2.7") continue;
    SCOPED_TRACE(utf8(file));
    const std::string before = read_file(file);
    const std::string after = with_tier(before);
    EXPECT_TRUE(is_within(before, after));
    EXPECT_EQ(with_tier(after), after);
    write_file("after.eaf", after);
    const std::string format =
        std::max<std::string>(load_eaf(file).root().attribute("FORMAT"), "2.6");
    const fs::path schema = data / "xsd" / ("EAFv" + format + ".xsd");
    EXPECT_THAT(schema_faults("after.eaf", schema),
                testing::IsSubsetOf(schema_faults(file, schema)));
  }
}

TEST_F(OwnFiles, ACopyGetsTiersInTheEafsTimeAndKeepsItsLinks) {
  film("media/clip.mp4");
  const std::string original =
      linguists_eaf(media(R"(file:///D:\films\clip.mp4)",
                          R"(RELATIVE_MEDIA_URL="../media/clip.mp4" TIME_ORIGIN="1000")"));
  write_file("corpus/story.eaf", original);
  write_file("corpus/story.pfsx",
             R"(<preferences version="1.1"><pref key="Zoom"><Float>7.0</Float></pref>
<prefList key="TimeSeriesViewer.Panel-1"><String>theirs</String></prefList></preferences>)");
  succeeds("media/clip.mp4 -o out/deep");
  succeeds("corpus/story.eaf -o out/deep --format json,tab");
  EXPECT_EQ(read_file("corpus/story.eaf"), original);
  EXPECT_TRUE(fs::equivalent(
      read_media(load_eaf("out/deep/story.eaf")).at(0).link.find("out/deep/story.eaf").value(),
      "media/clip.mp4"));

  const Results plain("out/deep/clip");
  const Results shifted("out/deep/story");
  const Event blink = plain.events("eyes", "blink").at(0);
  const TimeSpan expected{blink.span.start - 1000, blink.span.end - 1000};
  EXPECT_EQ(shifted.events("eyes", "blink").at(0).span, expected);
  EXPECT_EQ(shifted.during("eye_opening", expected), plain.during("eye_opening", blink.span));
  EXPECT_THAT(tiers_in("out/deep/story.eaf")["eyes@S1"],
              Contains(fmt::format("{}-{} blink", expected.start, expected.end)));
  const auto row_at = [](const char* file, Milliseconds time) {
    return xml::Document::load(file).root().find("i", "t", std::to_string(time)).value().text();
  };
  EXPECT_EQ(row_at("out/deep/story.S1.curves.xml", expected.start),
            row_at("out/deep/clip.S1.curves.xml", blink.span.start));
  EXPECT_THAT(read_file("out/deep/story.S1.curves.xml"), Not(HasSubstr("t=\"-")));
  EXPECT_TRUE(is_within(read_file("corpus/story.pfsx"), read_file("out/deep/story.pfsx")));
  EXPECT_THAT(read_file("out/deep/story.pfsx"), HasSubstr("Panel-2"));
  EXPECT_THAT(read_file("out/deep/story.txt"), HasSubstr("\tblink\n"));

  write_file("out/deep/story.eaf", read_file("out/deep/story.eaf") + '\n');
  fails("corpus/story.eaf -o out/deep", 1, "--in-place");
}

TEST_F(OwnFiles, InPlaceBacksUpAndKeepsCorrections) {
  film("clip.mp4");
  const std::string original = linguists_eaf(media("file:///gone/clip.mp4"));
  write_file("story.eaf", original);
  write_file("story.eaf.bak", "someone's own backup");
  succeeds("story.eaf --in-place");
  const std::string first = read_file("story.eaf");
  EXPECT_TRUE(is_within(original, first));
  EXPECT_EQ(read_file("story.eaf.bak"), "someone's own backup");
  EXPECT_EQ(read_file("story.eaf.2.bak"), original);

  EXPECT_THAT(succeeds("story.eaf --in-place"), HasSubstr("is up to date"));
  EXPECT_EQ(read_file("story.eaf"), first);
  EXPECT_FALSE(fs::exists("story.eaf.3.bak"));

  write_file("story.eaf", with(first, "VALUE>blink", "VALUE>squint"));
  const auto corrected = tiers_in("story.eaf")["eyes@S1"];
  EXPECT_THAT(succeeds("story.eaf --in-place --within gloss --range 0-1800"),
              HasSubstr("kept eyes@S1"));
  EXPECT_EQ(tiers_in("story.eaf")["eyes@S1"], corrected);
  write_file("new.eaf", original);
  succeeds("new.eaf --in-place --within gloss --range 0-1800");
  const Results limited("facetier-out/new");
  EXPECT_THAT(tiers_in("new.eaf")["head_roll@S1"], Contains("0-1000 unknown"));
  EXPECT_EQ(limited.value("head_roll", 1800), "unknown");
  EXPECT_NE(limited.value("head_roll", 1799), "unknown");
  EXPECT_FALSE(is_known(mean(limited.during("yaw", {0, 1000}))));
  EXPECT_TRUE(is_known(mean(limited.during("yaw", {1000, 1800}))));

  fails("story.eaf --within glos", 1, "did you mean 'gloss'");
  fails("story.eaf --range 1:00-2:00", 1, "beyond the video's end");
  EXPECT_THAT(error_of([] { replace_with_backup("story.eaf", "as it was read", "new"); }),
              HasSubstr("another program"));
  fs::permissions("story.eaf", fs::perms::owner_read);
  fails("story.eaf --in-place", 1, "is read-only");
  fs::permissions("story.eaf", fs::perms::owner_all);
  EXPECT_EQ(tiers_in("story.eaf")["eyes@S1"], corrected);
}

TEST_F(OwnFiles, EachCameraIsAParticipantAndKeepsItsNumber) {
  film("disk/left/cam.mp4");
  film("disk/right/cam.mp4");
  film("big.mp4", "-metadata comment=\"facetier amplified\"");
  write_file("talk.eaf", linguists_eaf(media("big.mp4") + media("file:///E:/left/cam.mp4") +
                                       media("file:///E:/right/cam.mp4", "TIME_ORIGIN=\"500\"")));
  fails("talk.eaf", 1, "--media-dir");
  fails("big.mp4", 1, "never analysed");
  succeeds("talk.eaf --media-dir disk --video right/cam.mp4 --only eyes");
  EXPECT_THAT(tiers_in("facetier-out/talk.eaf"),
              ElementsAre(testing::Key("eyes@S2"), testing::Key("gloss")));

  succeeds("talk.eaf --media-dir disk --participant \"Anna B\" --participant right/cam.mp4==Ben");
  const Results anna("facetier-out/talk", "Anna B");
  const Results ben("facetier-out/talk", "'=Ben");
  EXPECT_EQ(anna.events("eyes", "blink").at(0).span.start - 500,
            ben.events("eyes", "blink").at(0).span.start);
  EXPECT_EQ(ben.value("brows", 1900), "unknown");
  EXPECT_TRUE(tiers_in("facetier-out/talk.eaf").contains("eyes@=Ben"));
  EXPECT_THAT(read_file("facetier-out/talk.S1.curves.xml"), HasSubstr("yaw@Anna_B "));
}

TEST_F(OwnFiles, InAFolderAVideoAndItsEafAreOneJob) {
  for (const char* file : {"c/linked.mp4", "c/dead.mp4", "c/alone.mp4", "c/alone.amplified.mp4"})
    film(file);
  write_file("c/notes/story.eaf",
             linguists_eaf(media("x.mp4", R"(RELATIVE_MEDIA_URL="file:/../linked.mp4")")));
  write_file("c/dead.eaf", linguists_eaf(media("file:///D:/old name.mp4")));
  write_file("c/sound.eaf", linguists_eaf(""));
  write_file("c/web.eaf", linguists_eaf(media("https://example.org/web.mp4")));
  write_file("c/out/dead.eaf", linguists_eaf(media("../dead.mp4")));
  std::vector<std::string> jobs;
  for (const Bundle& job :
       resolve(std::array{fs::path("c")}, {Purpose::kAnnotate, {}, "c/out"}).bundles)
    jobs.push_back(utf8(job.file) + ' ' +
                   (job.fault.empty() ? utf8(job.cameras.at(0).file.filename()) : job.fault));
  EXPECT_THAT(
      jobs, ElementsAre("c/alone.mp4 alone.mp4", "c/dead.eaf dead.mp4",
                        "c/notes/story.eaf linked.mp4", HasSubstr("only local files are opened")));

  succeeds("c/alone.mp4 --into c/sound.eaf --in-place --amplify");
  EXPECT_THAT(succeeds("c/sound.eaf --in-place --amplify"), HasSubstr("is up to date"));
  EXPECT_EQ(read_media(load_eaf("c/sound.eaf")).size(), 2);
}

TEST_F(OwnFiles, AnEafTakesTheTracksOfItsOwnVideoOnly) {
  film("clip.mp4");
  succeeds("clip.mp4");
  write_file("story.eaf", linguists_eaf(media("clip.mp4")));
  EXPECT_THAT(succeeds("story.eaf"), HasSubstr("tracks reused"));
  EXPECT_EQ(read_file("facetier-out/story.tracks"), read_file("facetier-out/clip.tracks"));

  write_file("other/clip.mp4", read_file("clip.mp4") + "more");
  write_file("other/tale.eaf", linguists_eaf(media("clip.mp4")));
  EXPECT_THAT(succeeds("other/tale.eaf"), testing::Not(HasSubstr("reused")));
}

TEST_F(OwnFiles, SettingsAndATemplateGiveTheProjectsNames) {
  film("clip.mp4");
  const std::string all = facetier("annotators --toml").text;
  write_file("all.toml", all);
  EXPECT_EQ(facetier("annotators --toml --settings all.toml").text, all);

  const std::string settings =
      "annotators = ['eyes', 'head_roll']\n[tiers]\neyes = 'Lids'\nhead_roll = '{signer} tilt'\n"
      "[labels.eyes]\nblink = 'BL'\n[participants]\nS1 = 'Anna'\n[parameters.head_pose]\nroll = "
      "20\n";
  write_file("p.toml", settings);
  succeeds("clip.mp4 --settings p.toml");
  EXPECT_THAT(tiers_in("facetier-out/clip.eaf"),
              ElementsAre(testing::Key("Anna tilt"),
                          testing::Pair("Lids@Anna", Contains(HasSubstr(" BL")))));
  EXPECT_THAT(read_file("facetier-out/clip.eaf"), HasSubstr("head_pose.roll=20"));
  EXPECT_THAT(elan_faults("facetier-out/clip.eaf"), IsEmpty());

  const xml::Document etf = empty_eaf();
  const TierType lids{.id = "lid type",
                      .vocabulary = "lid signs",
                      .labels = {{"BL"}, {"closed"}, {"squint"}, {"wide"}}};
  etf.root().insert("TIER", {}, {{"TIER_ID", "Lids"}, {"LINGUISTIC_TYPE_REF", "lid type"}});
  EXPECT_TRUE(lids.declare_in(etf.root()).allows("BL"));
  write_file("p.etf", etf.text());
  write_file("p.toml", with(settings, "head_roll = '{signer} tilt'\n", ""));
  write_file("old.eaf", linguists_eaf(media("clip.mp4"), "2.7"));
  succeeds("clip.mp4 --settings p.toml --template p.etf");
  succeeds("old.eaf --settings p.toml --template p.etf");
  for (const char* file : {"facetier-out/clip.eaf", "facetier-out/old.eaf"}) {
    const xml::Document eaf = load_eaf(file);
    EXPECT_THAT(tiers_in(eaf)["Lids"], Contains(HasSubstr(" BL")));
    EXPECT_EQ(eaf.root().find("TIER", "TIER_ID", "Lids").value().attribute("LINGUISTIC_TYPE_REF"),
              "lid type");
    EXPECT_EQ(TierType::read(eaf.root(), "lid type").value().labels.size(), 4);
  }
  EXPECT_THAT(read_file("facetier-out/old.eaf"), Not(HasSubstr("CVE_")));
  write_file("p.toml", with(read_file("p.toml"), "'BL'", "'Bl'"));
  fails("clip.mp4 --settings p.toml --template p.etf", 2, "has no label 'Bl'; did you mean 'BL'");
}

TEST_F(OwnFiles, AFaultInTheSettingsNamesItsLine) {
  const AnnotatorSet annotators = Analyser({}).annotators();
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"\n[teirs]", "line 2: there is no key 'teirs'; did you mean 'tiers'"},
           {"annotators = ['brow']", "did you mean 'brows'"},
           {"[labels.brows]\nrased = 'up'",
            "line 2: there is no brows label 'rased'; did you mean 'raised'"},
           {"[labels.brows]\nunknown = ' '", "cannot be blank"},
           {"[parameters.brows]\nminms = 5", "did you mean 'brows.min_ms'"},
           {"[parameters.brows]\nmin_ms = '5'", "must be a number"},
           {"[parameters.brows]\nmin_ms = nan", "must lie between"},
           {"[parameters.brows]\nmin_ms = 1,5", "line 2: is not TOML"},
           {"[tiers]\nbrows = '{singer}'", "{signer}"},
           {"version = 2", "version 1"},
           {std::string(9000, 'a'), "longer than the limit"}}) {
    write_file("s.toml", text);
    AnnotatorSet copy = annotators;
    EXPECT_THAT(error_of([&] { Settings::load("s.toml", copy); }),
                testing::AllOf(HasSubstr("s.toml: "), HasSubstr(message)));
  }
}

TEST_F(OwnFiles, ATableThatSpellsATierInTwoWaysIsRefused) {
  write_file("a.csv", "x");
  for (const std::string other : {"Brows", "brows.", "ｂｒｏｗｓ"}) {
    write_file("labels.csv",
               "clip,tier,start_ms,end_ms,label\na.csv,brows,0,5,up\na.csv," + other + ",5,9,up\n");
    EXPECT_THAT(error_of([] { LabelledCorpus({.labels = {"labels.csv"}}, {}); }),
                HasSubstr("line 3: '" + other));
  }
}

TEST_F(OwnFiles, ABadEafIsRefusedWithItsCause) {
  const std::string good = linguists_eaf(media("clip.mp4", "TIME_ORIGIN=\"5\""));
  std::string deep;
  for (int i = 0; i < 200; ++i) deep += "<a>";
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {good.substr(0, 400), "not well-formed"},
           {with(good, "<!--", R"(<!DOCTYPE a [<!ENTITY x SYSTEM "bad.eaf">]><!--)"), "entities"},
           {deep, "100 levels"},
           {with(good, "\"5\"", "\"1,5\""), "TIME_ORIGIN '1,5'"},

           {linguists_eaf("", "4.0"), "has format 4.0"},
           {linguists_eaf(""), "links no video"}}) {
    write_file("bad.eaf", text);
    EXPECT_THAT(error_of([] { resolve_one("bad.eaf", {Purpose::kAnnotate, {}, "out"}); }),
                testing::AllOf(HasSubstr("bad.eaf: "), HasSubstr(cause)));
  }
  film("clip.mp4");
  write_file("bad.eaf", with(good, "\"2000\"", "\"2 s\""));
  fails("bad.eaf", 1, "bad.eaf: its TIME_VALUE '2 s'");
}

}  // namespace
}  // namespace facetier
