#include <fmt/format.h>

#include <cstdlib>

#include "core/base/files.h"
#include "core/base/paths.h"
#include "formats/eaf/eaf_editor.h"
#include "preview/review_page.h"
#include "tests/support/fixture.h"

namespace facetier {
namespace {

class Review : public InFolder {
 protected:
  /// Runs one of review_test.mjs's checks on a page, in headless Chromium.
  static void check_in_browser(const std::string& check, const std::string& page) {
    const std::string command =
        fmt::format("node \"{}\" {} \"{}\" > browser.log 2>&1",
                    utf8(source_file("tests/review_test.mjs")), check, page);
    // NOLINTNEXTLINE(bugprone-command-processor): the arguments are the test's own
    const int status = std::system(command.c_str());
    const std::string log = read_file("browser.log");
    if (log.starts_with("no browser")) GTEST_SKIP() << log;
    EXPECT_EQ(status, 0) << log;
    EXPECT_THAT(log, HasSubstr("passed"));
  }
};

TEST_F(Review, ThePageOfAnEafWorksByKeyboardAndKeepsTextAsText) {
  fs::copy_file(sample_clip(), "a #1%.mp4");
  const xml::Document eaf = empty_eaf();
  MediaLink media = MediaLink::to_video("a #1%.mp4", "mine.eaf");
  media.time_origin = 100;
  EafHeader(eaf).link_media(media);
  const std::string hostile = "</script><img src=x onerror=alert(1)>";
  EafEditor(eaf).put_tier(
      {"<b>gloss", "", {{{900, 1300}, hostile}, {{2000, 2500}, "two"}}, {.id = "gloss"}});
  write_file("mine.eaf", eaf.text());

  const Outcome outcome = facetier("review mine.eaf -o . --gain 1.5 --gain 3");
  ASSERT_EQ(outcome.status, 0) << outcome.text;
  fs::rename("a #1%.review.html", "page.html");
  write_file("a #1%.review.html", "my notes");
  EXPECT_THAT(facetier("review mine.eaf -o .").text, HasSubstr("was edited after"));
  fs::create_directory("moved");
  fs::rename("a #1%.mp4", "moved/a #1%.mp4");
  EXPECT_THAT(facetier("review mine.eaf").text, HasSubstr("a #1%.mp4 was not found"));
  EXPECT_THAT(facetier("review mine.eaf -o . --media-dir moved").text,
              HasSubstr("was edited after"));
  check_in_browser("clip", "page.html");
}

TEST_F(Review, AnHourIsDrawnOnlyWhereItIsInView) {
  std::vector<Milliseconds> times(180'000);
  Series curve(times.size());
  Tier tier{"eyes@S1"};
  for (size_t i = 0; i < times.size(); ++i) {
    times[i] = static_cast<Milliseconds>(20 * i);
    curve[i] = i % 1000 == 0 ? kUnknown : std::sin(static_cast<float>(i) / 9);
    if (i % 9 == 0)
      tier.events.push_back({{times[i], times[i] + 100}, "blink", std::abs(curve[i])});
  }
  const ReviewPage page{
      .video = "absent.mp4",
      .panels = review_panels({.image_width = 4, .image_height = 3}, 1, std::array{2.F}),
      .signers = {{"S1", Timeline(times), {.signals = {{"yaw", curve}}}}},
      .curves = std::vector<SignalInfo>(8, {"yaw", "", "", -1, 1}),
      .tiers = {tier}};
  write_file("page.html", page.html());
  check_in_browser("hour", "page.html");
}

}  // namespace
}  // namespace facetier
