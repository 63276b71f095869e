// What a person did to a machine tier is told from what facetier did, and outlasts every rerun.

#include "core/timeline/provenance.h"

#include "core/base/files.h"
#include "core/timeline/spans.h"
#include "formats/eaf/eaf_editor.h"
#include "formats/eaf/eaf_reader.h"
#include "tests/support/fixture.h"
#include "tests/support/property.h"

namespace facetier {
namespace {

using testing::ElementsAre;

constexpr Milliseconds kEnd = 10'000;

std::vector<TimeSpan> random_spans(cv::RNG& random) {
  std::vector<TimeSpan> spans(random.uniform(0, 5));
  for (TimeSpan& span : spans) {
    span.start = random.uniform(0, 100) * 100L;
    span.end = span.start + random.uniform(0, 30) * 100L;
  }
  return spans;
}

std::vector<Event> random_events(cv::RNG& random) {
  std::vector<Event> events;
  for (Milliseconds end = 0; end < kEnd;) {
    const Milliseconds start = end + random.uniform(0, 8) * 100L;
    end = start + random.uniform(1, 12) * 100L;
    events.push_back({{start, end}, std::array{"raised", "lowered", "unknown"}[random(3)], 0.5F});
  }
  return events;
}

bool holds(std::span<const TimeSpan> spans, Milliseconds time) {
  return std::ranges::any_of(spans, [&](TimeSpan span) { return span.contains(time); });
}

std::string value_at(const std::vector<Event>& events, Milliseconds time) {
  const Tier tier{"", events};
  return tier.at(time) != nullptr ? tier.at(time)->value : "";
}

TEST(Spans, PartsWithinAndOutsideShareOutASpan) {
  for_random_cases(200, [](cv::RNG& random) {
    const std::vector<TimeSpan> others = random_spans(random);
    const TimeSpan span{1500, 8000};
    const std::vector<TimeSpan> within = parts_within(span, united(others));
    const std::vector<TimeSpan> outside = parts_outside(span, united(others));
    for (Milliseconds time = 0; time < kEnd; time += 50) {
      EXPECT_EQ(holds(within, time), span.contains(time) && holds(others, time));
      EXPECT_EQ(holds(outside, time), span.contains(time) && !holds(others, time));
    }
  });
}

TEST(Spans, ASpliceIsFreshWithinItsStretchesAndAsBeforeElsewhere) {
  for_random_cases(200, [](cv::RNG& random) {
    const std::vector<Event> earlier = random_events(random);
    const std::vector<Event> fresh = random_events(random);
    const std::vector<TimeSpan> stretches = united(random_spans(random));
    const std::vector<Event> both = spliced(earlier, fresh, stretches);
    for (Milliseconds time = 0; time < kEnd; time += 50)
      EXPECT_EQ(value_at(both, time), value_at(holds(stretches, time) ? fresh : earlier, time));
  });
}

class Rerun : public testing::Test {
 protected:
  /// Through text, as between two runs.
  TierOutcome put(std::vector<Event> events) {
    const TierOutcome outcome = EafEditor(eaf).put_tier(
        {"brows@S1", "S1", std::move(events),
         TierType::own({.id = "brows"}, {{"raised"}, {"lowered"}, {"unknown"}})});
    eaf = xml::Document::parse(eaf.text(), "eaf");
    return outcome;
  }

  [[nodiscard]] TracedTier traced() const { return read_traced_tiers(eaf).at(0); }

  [[nodiscard]] std::vector<xml::Element> annotations() const {
    return eaf.root().child("TIER")->children();
  }

  static xml::Element value_of(const xml::Element& annotation) {
    return annotation.children().at(0).children().at(0);
  }

  [[nodiscard]] std::vector<std::string> lines() const {
    std::vector<std::string> all;
    for (const Event& event : traced().events) {
      all.push_back(fmt::format("{}-{} {}{}", event.span.start, event.span.end, event.value,
                                event.provenance == Provenance::kMachine ? "" : " (judged)"));
    }
    return all;
  }

  xml::Document eaf = empty_eaf();
};

TEST_F(Rerun, KeepsAChangeAndADeletionAndRenewsTheRest) {
  put({{{0, 500}, "raised"}, {{1000, 1500}, "raised"}, {{2000, 2500}, "raised"}});
  value_of(annotations()[0]).set_text("lowered");
  annotations()[1].remove();
  for (int run = 0; run < 2; ++run) {
    const std::vector<Event> fresh{
        {{40, 520}, "raised"}, {{960, 1480}, "raised"}, {{2100, 2900}, "lowered"}};
    EXPECT_EQ(put(fresh).judgements, 2);
    EXPECT_THAT(lines(), ElementsAre("0-500 lowered (judged)", "2100-2900 lowered"));
  }
}

TEST_F(Rerun, NeverUndoesOrOverlapsAPersonsWork) {
  for_random_cases(40, [&](cv::RNG& random) {
    eaf = empty_eaf();
    std::vector<Event> changed;
    std::vector<TimeSpan> deleted;
    for (int run = 0; run < 4; ++run) {
      put(random_events(random));
      const std::vector<Event> events = traced().events;
      for (size_t i = 1; i < events.size(); ++i)
        EXPECT_LE(events[i - 1].span.end, events[i].span.start);
      for (const Event& event : changed) {
        const auto kept = std::ranges::find(events, event.span, &Event::span);
        ASSERT_NE(kept, events.end());
        EXPECT_EQ(kept->value, "mine");
        EXPECT_NE(kept->provenance, Provenance::kMachine);
      }
      for (const TimeSpan span : deleted) EXPECT_EQ(value_at(events, span.start + 50), "");

      const std::vector<xml::Element> elements = annotations();
      for (size_t i = 0; i < events.size(); ++i) {
        if (events[i].provenance != Provenance::kMachine || random(6) > 0) continue;
        if (random(2) == 0) {
          value_of(elements[i]).set_text("mine");
          changed.push_back(events[i]);
        } else {
          elements[i].remove();
          deleted.push_back(events[i].span);
        }
      }
    }
  });
}

TEST_F(Rerun, TakesASaveInAnotherLanguageForNoCorrection) {
  put({{{0, 500}, "raised", 0.75F}});
  // As ELAN saves it, with German first among its languages.
  for (const xml::Element& entry :
       eaf.root().child("CONTROLLED_VOCABULARY")->children("CV_ENTRY_ML")) {
    const std::string english = entry.children().at(0).text();
    entry.append("CVE_VALUE", {{"LANG_REF", "deu"}}).set_text(english + " auf Deutsch");
  }
  value_of(annotations()[0]).set_text("raised auf Deutsch");
  annotations()[0].children().at(0).set_attribute("LANG_REF", "deu");
  EXPECT_EQ(traced().judgements(), 0);
  EXPECT_EQ(traced().events.at(0).label(), "raised");
  EXPECT_FLOAT_EQ(traced().events.at(0).confidence, 0.75);
  put({{{100, 900}, "lowered"}});
  EXPECT_THAT(lines(), ElementsAre("100-900 lowered"));
}

TEST_F(Rerun, ReadsTheMarksOfVersion1InAnyLanguage) {
  eaf = load_eaf(source_file("tests/released/0.3.0/out/carphone.eaf"));
  for (const xml::Element& vocabulary : eaf.root().children("CONTROLLED_VOCABULARY")) {
    for (const xml::Element& entry : vocabulary.children("CV_ENTRY_ML")) {
      const std::string english = entry.children().at(0).text();
      entry.append("CVE_VALUE", {{"LANG_REF", "deu"}}).set_text(english + " auf Deutsch");
    }
  }
  const std::vector<xml::Element> eyes =
      eaf.root().find("TIER", "TIER_ID", "eyes@anna").value().children();
  for (const xml::Element& annotation : eyes)
    value_of(annotation).set_text(value_of(annotation).text() + " auf Deutsch");
  const auto taken_over = [&] {
    return std::ranges::count(read_traced_tiers(eaf), true, &TracedTier::taken_over);
  };
  EXPECT_EQ(taken_over(), 0);
  value_of(eyes.at(0)).set_text("wide");
  EXPECT_EQ(taken_over(), 1);
}

TEST_F(Rerun, KeepsATierWholeIfItsRecordIsDamaged) {
  put({{{0, 500}, "raised"}});
  const xml::Element record =
      eaf.root().child("HEADER")->find("PROPERTY", "NAME", "facetier.tier.brows@S1").value();
  const std::string sound = record.text();
  for (const std::string& text :
       {sound.substr(0, 40), "3" + sound.substr(1), std::string("2:[]")}) {
    eaf.root().child("HEADER")->find("PROPERTY", "NAME", "facetier.tier.brows@S1")->set_text(text);
    EXPECT_TRUE(put({}).kept_whole);
    EXPECT_THAT(lines(), ElementsAre("0-500 raised (judged)"));
  }
}

}  // namespace
}  // namespace facetier
