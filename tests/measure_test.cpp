#include <numbers>

#include "analysis/agreement.h"
#include "analysis/contours.h"
#include "analysis/mean_contour.h"
#include "analysis/overlaps.h"
#include "analysis/span_measures.h"
#include "core/base/files.h"
#include "formats/exports/exports.h"
#include "formats/tables/span_table.h"
#include "formats/tables/table_reader.h"
#include "formats/textgrid/textgrid_reader.h"
#include "formats/xml/xml.h"
#include "tests/support/fixture.h"
#include "tests/support/property.h"

namespace facetier {
namespace {

using testing::ElementsAre;
using Texts = std::vector<std::string>;

Timeline every(Milliseconds step, size_t frames) {
  std::vector<Milliseconds> times(frames);
  for (size_t i = 0; i < frames; ++i) times[i] = step * static_cast<Milliseconds>(i);
  return Timeline(times);
}

/// A signal whose value is the time.
Series clock_of(const Timeline& timeline) {
  Series series(timeline.size());
  for (size_t i = 0; i < series.size(); ++i) series[i] = static_cast<float>(timeline.start(i));
  return series;
}

TEST(SpanMeasures, MatchASineAndSkipWhatIsUnknown) {
  constexpr float kTurn = 2 * std::numbers::pi_v<float>;
  const Timeline timeline = every(10, 400);
  Series series =
      combine([](float ms) { return 10 * std::sin(kTurn * ms / 1000); }, clock_of(timeline));
  const SpanMeasures whole = measure_span(timeline, series, {1000, 3000}, 1);
  EXPECT_NEAR(whole.mean, 0, 0.01);
  EXPECT_NEAR(whole.highest - whole.lowest, 20, 0.01);
  EXPECT_NEAR(whole.peak_velocity, 10 * kTurn, 4);
  EXPECT_EQ(whole.turns, 4);
  EXPECT_EQ(measure_span(timeline, series, {1000, 1500}, 1).peak_time, 1250);
  EXPECT_EQ(measure_span(timeline, series, {1500, 2000}, 1).peak_time, 1750);
  EXPECT_NEAR(measure_span(timeline, series, {1252, 1256}, 1).mean, 10, 0.01);
  EXPECT_EQ(measure_span(timeline, series, {3000, 5000}, 1).share_visible, 0.5);

  std::fill_n(series.begin() + 100, 50, kUnknown);
  const SpanMeasures half = measure_span(timeline, series, {1000, 2000}, 1);
  EXPECT_EQ(half.share_visible, 0.5);
  EXPECT_EQ(half.turns, 1);
  const SpanMeasures none = measure_span(timeline, series, {1100, 1400}, 1);
  EXPECT_FALSE(is_known(none.mean) || is_known(none.turns) || is_known(none.peak_velocity));
  EXPECT_THAT(contour(timeline, series, {-1, 1200, 4001}), testing::Each(testing::IsNan()));
}

TEST(Contours, RegistrationPutsBoundariesAtTheirMeanPlaces) {
  const Timeline timeline = every(40, 100);
  const std::vector<TimeSpan> early{{100, 300}};
  const std::vector<TimeSpan> late{{1600, 2800}};
  Registration registration;
  registration.add({0, 1000}, early);
  registration.add({1000, 3000}, late);
  const Series times =
      contour(timeline, clock_of(timeline), registration.moments({1000, 3000}, late, 6));
  EXPECT_THAT(times, testing::Pointwise(testing::FloatNear(0.01F),
                                        Series{1000, 1600, 2200, 2800, 2900, 3000}));

  for_random_cases(200, [](cv::RNG& random) {
    const auto any = [&] { return Milliseconds{random.uniform(-200, 1200)}; };
    Registration any_spans;
    std::vector<TimeSpan> inner;
    for (int i = 0; i < 4; ++i) any_spans.add({0, 1000}, inner = {{any(), any()}, {any(), any()}});
    const Moments moments = any_spans.moments({0, 1000}, inner, 21);
    EXPECT_TRUE(std::ranges::is_sorted(moments));
    EXPECT_TRUE(moments.front() >= 0 && moments.back() <= 1000);
  });
}

TEST(MeanContour, GivesStudentsInterval) {
  MeanContour mean;
  for (const Series& one : {Series{1, 1, 7}, Series{2, 3, kUnknown}, Series{3}}) mean.add(one);
  EXPECT_THAT(mean.mean(), ElementsAre(2, 2, 7));
  EXPECT_FALSE(is_known(mean.mean(0.5)[2]));
  EXPECT_NEAR(mean.margin()[0], 4.3027 / std::sqrt(3), 1e-3);
  EXPECT_NEAR(mean.margin()[1], 12.706, 1e-3);
  EXPECT_FALSE(is_known(mean.margin()[2]));
}

TEST(OverlapIndex, FindsWhatAFullSearchFinds) {
  for_random_cases(200, [](cv::RNG& random) {
    const auto any_span = [&] {
      const Milliseconds start = random.uniform(0, 100);
      return TimeSpan{start, start + 1 + random.uniform(0, 1 << random.uniform(0, 7))};
    };
    std::vector<Event> events(random.uniform(0, 40));
    for (Event& event : events) event.span = any_span();
    std::ranges::sort(events, {}, [](const Event& event) { return event.span.start; });
    const OverlapIndex index(events);
    const TimeSpan span = any_span();
    std::vector<const Event*> expected;
    for (const Event& event : index.events()) {
      if (event.span.overlap(span) > 0) expected.push_back(&event);
    }
    EXPECT_EQ(index.overlapping(span), expected);
  });
}

TEST(Scorer, MatchesFiguresWorkedByHand) {
  Confusion confusion;
  confusion.add("", "", 50);
  confusion.add("", "x", 10);
  confusion.add("x", "", 5);
  confusion.add("x", "x", 35);
  EXPECT_NEAR(confusion.mcc(), (35.0 * 50 - 10 * 5) / std::sqrt(45.0 * 40 * 60 * 55), 1e-9);
  EXPECT_NEAR(confusion.kappa(), (0.85 - 0.51) / (1 - 0.51), 1e-9);

  Agreement agreement;
  agreement.add(
      {"a", {{{0, 400}, "x"}, {{1000, 1400}, "x"}, {{2000, 2400}, "hidden"}}},
      {"b", {{{40, 120}, "x"}, {{160, 480}, "x"}, {{1000, 1400}, "y"}, {{2000, 2400}, "x"}}},
      {{0, 2400}, 40});
  EXPECT_EQ(agreement.frames.total(), 50U);
  EXPECT_EQ(agreement.frames.count("x", "x"), 8U);
  EXPECT_DOUBLE_EQ(agreement.events.precision(), 1.0 / 3);
  EXPECT_DOUBLE_EQ(agreement.events.recall(), 0.5);
  EXPECT_DOUBLE_EQ(agreement.events.mean_start_error(), 160);
}

class Measuring : public InFolder {
 protected:
  static std::string described(const std::string& tier, const std::vector<Event>& events) {
    std::string text = tier;
    for (const Event& one : events)
      text += fmt::format(" {}-{} {}", one.span.start, one.span.end, one.value);
    return text;
  }

  static std::string spans_in(const std::string& table) {
    write_file("table", table);
    std::string text;
    const std::string error = error_of([&] {
      for (const auto& [key, events] : read_span_table("table", "gloss"))
        text += described(key.tier, events);
    });
    return text + error;
  }

  /// Two seconds, in which the first signer's yaw is `level` plus the time in seconds, and each
  /// further signer's is 100 more. A tier is its id, its participant and one span of 0.5 to 1.5 s.
  static void record(const std::string& name, const Texts& signers, double level,
                     const std::vector<std::pair<std::string, std::string>>& tiers) {
    std::string table = "time_ms,signer,yaw\n";
    for (const std::string& signer : signers) {
      for (int ms = 0; ms <= 2000; ms += 20)
        table += fmt::format("{},{},{}\n", ms, signer, level + ms / 1000.0);
      level += 100;
    }
    write_file(name + ".signals.csv", table);
    std::string eaf =
        R"(<ANNOTATION_DOCUMENT><TIME_ORDER><TIME_SLOT TIME_SLOT_ID="a" TIME_VALUE="500"/>
        <TIME_SLOT TIME_SLOT_ID="b" TIME_VALUE="1500"/></TIME_ORDER>)";
    for (const auto& [id, participant] : tiers) {
      eaf += fmt::format(R"(<TIER TIER_ID="{0}" PARTICIPANT="{1}"><ANNOTATION><ALIGNABLE_ANNOTATION
          TIME_SLOT_REF1="a" TIME_SLOT_REF2="b"><ANNOTATION_VALUE>&lt;{0}</ANNOTATION_VALUE>
          </ALIGNABLE_ANNOTATION></ANNOTATION></TIER>)",
                         id, participant);
    }
    write_file(name + ".eaf", eaf + "</ANNOTATION_DOCUMENT>");
  }

  static void run(const std::string& arguments) { succeed("measure --signal yaw " + arguments); }

  /// These columns of each row, joined by spaces.
  static Texts rows(const std::string& table, const Texts& columns) {
    Texts found;
    for (TableReader reader("facetier-out/" + table + ".csv", columns); reader.next_row();) {
      std::string& row = found.emplace_back();
      for (const std::string& column : columns)
        row += (row.empty() ? "" : " ") + reader.text(reader.column(column));
    }
    return found;
  }
};

TEST_F(Measuring, ReadsSpansAsPeopleHaveThem) {
  for (const char* table :
       {"clip,tier,start_ms,end_ms,label\na.mp4,gloss,1000,2500,12\n",
        "My spans\r\n\r\nLabel;Start (s);End (s)\r\n12;1;2,5\r\n",
        "signer,tier,start_ms,end_ms,value,onset_end_ms\nS1,gloss,1000,2500,12,1100\n",
        "tmin\ttier\ttext\ttmax\n1\tgloss\t12\t2.5\n",
        "Begin Time - hh:mm:ss.ms\tEnd Time - hh:mm:ss.ms\tgloss\n00:00:01.000\t00:00:02.500\t12\n",
        "gloss\t7\t1000\t2500\t1500\t12\n", "gloss\t\t1.0\t2.5\t12\ta.eaf\n",
        "gloss\t\t00:00:01.000\t1.0\t00:00:02.500\t2.5\t00:00:01.500\t1.5\t12\n"})
    EXPECT_EQ(spans_in(table), "gloss 1000-2500 12") << table;
  EXPECT_EQ(spans_in("g\t\t0\t5\t5\t\"a\ng\t\t5\t9\t4\t'=b\n"), "g 0-5 \"a 5-9 =b");
  EXPECT_THAT(spans_in("start,end,label\n1,2,x\n"), HasSubstr("seconds or milliseconds"));
  EXPECT_THAT(spans_in("start_ms,end_ms\n5,2\n"), HasSubstr("line 2: the span ends before"));
  EXPECT_THAT(spans_in("start,end\n00:00:01:05,00:00:02:00\n"), HasSubstr("is not a time"));
}

TEST_F(Measuring, ReadsTextGridsInEachFormAndRefusesCutOnes) {
  const std::vector<NamedTier> tiers{{.name = "g", .events = {{{250, 900}, "é \"x\" = 3"}}}};
  const std::string long_form = ExportFormat::named("textgrid").text(tiers, 2000);
  const std::string latin =
      "File type = \"ooTextFile\"\r\n\"TextGrid\"\n0 2 <exists> 1 ! 1 tier\n"
      "\"IntervalTier\" \"g\" 0 2 2 0 0.25 \"\" 0.25 0.9 \"\xE9 \"\"x\"\" = 3\"";
  std::string little = "\xFF\xFE";
  std::string big = "\xFE\xFF";
  for (const char letter : latin) {
    little += {letter, '\0'};
    big += {'\0', letter};
  }
  for (const std::string& text : {long_form, latin, little, big}) {
    write_file("a", text);
    const Tier tier = read_textgrid("a").at(0);
    EXPECT_EQ(described(tier.id, tier.events), "g 250-900 é \"x\" = 3");
  }
  for (size_t size = 1; size + 8 < long_form.size(); size += 7) {
    write_file("a", long_form.substr(0, size));
    EXPECT_THAT(error_of([] { read_textgrid("a"); }), testing::StartsWith("a: "));
  }
}

TEST_F(Measuring, GivesEachTierItsOwnSignersSignals) {
  record("two", {"S1", "S2"}, 0,
         {{"nod@S1", ""}, {"nod@S2", "S2"}, {"gloss@S2", ""}, {"label", ""}, {"Ann_sign", "Ann"}});
  run("two.eaf --tier nod --points 3");
  EXPECT_THAT(rows("nod.measures", {"signer", "tier", "min", "gloss", "label_tier"}),
              ElementsAre("S1 nod 0.5 unknown <label", "S2 nod 100.5 <gloss@S2 <label"));
  EXPECT_THAT(rows("nod.contours", {"time", "value"}),
              ElementsAre("0 0.5", "0.5 1", "1 1.5", "0 100.5", "0.5 101", "1 101.5"));
  EXPECT_THAT(facetier("measure two.eaf --signal yaw --tier label").text, HasSubstr("--signer"));
  EXPECT_THAT(facetier("measure two.eaf --signal yaw --tier sign").text, HasSubstr("S1=Ann"));
  run("two.eaf --tier label --signer S2");
  EXPECT_THAT(rows("label.measures", {"signer", "min"}), ElementsAre("S2 100.5"));
  run("two.eaf --tier sign --participant S2=Ann");
  EXPECT_THAT(rows("sign.measures", {"signer", "min"}), ElementsAre("S2 100.5"));
  EXPECT_EQ(facetier("measure two.eaf --tier nodd").status, 2);
}

TEST_F(Measuring, MatchesClipsByFolderAndTabulatesLags) {
  record("in/a/story", {"S1"}, 0, {});
  record("in/b/story", {"S1"}, 10, {});
  write_file("spans.csv",
             "clip,tier,start_ms,end_ms,label\nb/story.mp4,shake,400,1400,no\n"
             "c/story.mp4,shake,0,100,no\na/story.mp4,shake,0,200,no\n"
             "b/story.mp4,gloss,500,900,NOT\nb/story.mp4,gloss,1000,1600,GO\n");
  run("in --spans spans.csv --tier shake --against gloss --align gloss --anchor start --step-ms "
      "400");
  EXPECT_THAT(rows("shake.measures", {"file", "min", "gloss"}),
              ElementsAre("a/story 0 ", "b/story 10.4 NOT|GO"));
  EXPECT_THAT(rows("shake.contours", {"time", "value"}),
              ElementsAre("0 10.5", "400 10.9", "800 11.3"));
  EXPECT_THAT(rows("shake.overlaps", {"others", "other_label", "onset_lag_ms", "offset_lag_ms"}),
              ElementsAre("0   ", "2 NOT -100 500", "2 GO -600 -200"));
  EXPECT_THAT(rows("shake.cooccurrence", {"other_label", "share_of_spans", "overlap_ms"}),
              ElementsAre("GO 0.5 400", "NOT 0.5 400", "(none) 0.5 0"));
  write_file("spans.csv", "clip,tier,start_ms,end_ms,label\nstory,shake,0,9,no\n");
  EXPECT_THAT(facetier("measure in --spans spans.csv --tier shake").text,
              HasSubstr("a/story or b/story"));
}

TEST_F(Measuring, CountsSignersOnceAndGoesOnPastABadFile) {
  for (const std::string name : {"ann1", "ann2", "bea1", "cat1"})
    record("in/" + name, {name.substr(0, 3)}, 0, {{"nod", "P"}});
  write_file("in/bad.eaf", "<");
  const Outcome outcome = facetier("measure in --tier nod --signal yaw --plot");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.text, HasSubstr("bad.eaf"));
  const fs::path plot = "facetier-out/nod.contours.svg";
  EXPECT_THAT(xml::Document::load(plot).root().text(), HasSubstr("<nod (n = 3 signers, 4 spans)"));
  write_file(plot, "my own drawing");
  EXPECT_THAT(facetier("measure in --tier nod --signal yaw --plot").text,
              HasSubstr("not overwritten"));
}

TEST_F(Measuring, FindsTheSignalsOfALinguistsOwnFile) {
  record("own/story", {"S1"}, 0, {{"brows", ""}});
  fs::remove("own/story.signals.csv");
  std::string eaf = read_file("own/story.eaf");
  write_file("own/story.eaf", eaf.insert(eaf.find('>'), " FORMAT=\"3.0\" VERSION=\"3.0\""));
  fs::copy_file(sample_clip(), "own/story.mp4");
  EXPECT_THAT(facetier("measure own --tier brows").text, HasSubstr("run facetier annotate"));
  for (const std::string how : {"", " --in-place"}) {
    const Outcome annotated = facetier("annotate own/story.eaf -o out" + how);
    ASSERT_EQ(annotated.status, 0) << annotated.text;
    run("own/story.eaf --tier brows --signals-dir out");
    EXPECT_THAT(rows("brows.measures", {"label", "share_visible"}), ElementsAre("<brows 1"));
  }
  run("own out --tier brows --signals-dir out");
  EXPECT_THAT(rows("brows.measures", {"brows_auto"}), testing::SizeIs(1));
}

TEST_F(Measuring, TakesTheSignalsOfAnEafsLastRunAndKeepsItsTablesAtASlip) {
  fs::copy_file(sample_clip(), "story.mp4");
  write_labels("story.eaf", "story.mp4", "sign", {{{200, 3800}, "raised"}});
  succeed("annotate story.eaf --mirrored");
  succeed("annotate story.eaf --in-place -o good");
  run("story.eaf --tier sign --signals-dir good");
  const Texts good = rows("sign.measures", {"mean"});
  run("story.eaf --tier sign --signals-dir facetier-out");
  ASSERT_NE(rows("sign.measures", {"mean"}), good);
  run("story.eaf --tier sign");
  EXPECT_EQ(rows("sign.measures", {"mean"}), good);

  EXPECT_THAT(facetier("measure story.eaf --tier sign --value rased").text,
              HasSubstr("did you mean 'raised'"));
  EXPECT_EQ(rows("sign.measures", {"mean"}), good);
  EXPECT_THAT(facetier("measure story.eaf --tier yaw").text, HasSubstr("'yaw' is a signal"));
  EXPECT_THAT(succeed("annotate story.mp4"), HasSubstr("its outputs are named story-2"));
  EXPECT_THAT(succeed("measure facetier-out --tier eyes"), HasSubstr("are of the same video"));
}

}  // namespace
}  // namespace facetier
