#include "analysis/prominence.h"

#include <fmt/format.h>

#include <numbers>

#include "core/base/files.h"
#include "tests/support/fixture.h"
#include "tests/support/property.h"
#include "tests/support/synthetic_signer.h"

namespace facetier {
namespace {

/// The opening's gain rises from 1.2 to 1.7 and falls to 1.1; the width's rises from 1 to 1.1.
constexpr ProminenceModel kKnown{{{{1.2, 2.1, -2.2}, {1, 0.1}}}};

TEST(ProminenceModel, RecoversAnyPolynomialThoughTheLipsClose) {
  for_random_cases(50, [](cv::RNG& random) {
    ProminenceModel truth;
    for (auto& polynomial : truth.polynomials) {
      for (double& term : polynomial) term += random.uniform(-0.08, 0.08);
    }
    LipCurves plain{Series(51), Series(51, 1)};
    for (int i = 5; i < 45; ++i)
      plain[0][i] = 15 * std::sin(std::numbers::pi_v<float> * (i - 5) / 40);
    LipCurves focal = truth.predict(plain);
    // The bare quotient is infinite here.
    focal[0][2] = 0.3F;
    const ProminenceModel model = ProminenceModel::fit(plain, focal);
    for (const double time : {0.25, 0.5, 0.75}) {
      EXPECT_NEAR(model.gain(0, time), truth.gain(0, time), 0.01);
      EXPECT_NEAR(model.gain(1, time), truth.gain(1, time), 0.001);
    }
    EXPECT_NEAR(model.gain(0, 0), 1, 0.3);
  });
}

TEST(ProminenceModel, GainsFollowEachSpanAndFadeBesideIt) {
  const Timeline timeline({0, 60, 100, 200, 300, 400, 440, 500});
  const std::vector<TimeSpan> spans{{100, 300}, {300, 400}};
  EXPECT_THAT(kKnown.gains(timeline, spans)[0],
              testing::Pointwise(testing::FloatNear(1e-4F),
                                 Series{1, 1.1F, 1.2F, 1.7F, 1.2F, 1.1F, 1.05F, 1}));
}

/// Six words of 600 ms, of which every second one is focal.
class Prominence : public InFolder {
 protected:
  static void film_words(const fs::path& file, const ProminenceModel& focus) {
    SyntheticSigner(sample_clip())
        .film(
            file, 5.6F,
            [&](float seconds) {
              const int word = static_cast<int>(seconds / 0.8F);
              const float time = (seconds - 0.8F * static_cast<float>(word)) / 0.6F;
              if (word == 0 || time > 1) return Act{};
              const ProminenceModel& model = word % 2 == 0 ? focus : ProminenceModel{};
              return Act{.mouth_opening = 0.1F * std::sin(std::numbers::pi_v<float> * time) *
                                          model.gain(0, time),
                         .mouth_width = model.gain(1, time)};
            },
            25);
  }

  static void label_words(const std::string& name) {
    std::string slots;
    std::string words;
    for (int word = 1; word <= 6; ++word) {
      slots += fmt::format(
          R"(<TIME_SLOT TIME_SLOT_ID="s{0}" TIME_VALUE="{1}"/><TIME_SLOT TIME_SLOT_ID="e{0}" TIME_VALUE="{2}"/>)",
          word, 800 * word, 800 * word + 600);
      words += fmt::format(
          R"(<ANNOTATION><ALIGNABLE_ANNOTATION TIME_SLOT_REF1="s{0}" TIME_SLOT_REF2="e{0}">
          <ANNOTATION_VALUE>{1}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>)",
          word, word % 2 == 0 ? "Focal" : "non focal");
    }
    write_file(name + ".eaf",
               fmt::format(
                   R"(<ANNOTATION_DOCUMENT><HEADER><MEDIA_DESCRIPTOR RELATIVE_MEDIA_URL="./{}.mp4"/>
        </HEADER><TIME_ORDER>{}</TIME_ORDER><TIER TIER_ID="focus@ann">{}</TIER></ANNOTATION_DOCUMENT>)",
                   name, slots, words));
  }

  static void expect_recovery(const std::string& name) {
    label_words(name);
    const Outcome outcome =
        facetier("train prominence --tier focus --position focus -o found.json " + name + ".eaf");
    ASSERT_EQ(outcome.status, 0) << outcome.text;
    const ProminenceModel found = ProminenceModel::load("found.json");
    for (const double time : {0.25, 0.5, 0.75}) {
      EXPECT_NEAR(found.gain(0, time), kKnown.gain(0, time), 0.2) << time;
      EXPECT_NEAR(found.gain(1, time), kKnown.gain(1, time), 0.03) << time;
    }
    EXPECT_THAT(read_file("found.svg"), HasSubstr("n = 3 spans"));
  }
};

TEST_F(Prominence, IsRecoveredFromAFaceThatWasMovedByAKnownTransform) {
  film_words("words.mp4", kKnown);
  expect_recovery("words");
  EXPECT_THAT(facetier("train prominence words.eaf --tier focus --focal F").text,
              testing::AllOf(HasSubstr("0 focal and 3 non-focal"), HasSubstr("'Focal'")));
}

TEST_F(Prominence, IsAppliedInTheChosenSpansOfTheWholeVideo) {
  film_words("plain.mp4", {});
  write_file("known.json", kKnown.text());
  const std::string amplify = "amplify plain.mp4 --prominence known.json -o out.mp4";
  EXPECT_EQ(facetier(amplify).status, 2);
  EXPECT_THAT(facetier(amplify + " --tier focus").text, HasSubstr("--eaf"));
  label_words("plain");
  const Outcome outcome = facetier(amplify + " --tier focus --value Focal");
  ASSERT_THAT(outcome.text, HasSubstr("3 span(s) in focus"));
  ffmpeg("-i out.mp4 -c copy -map_metadata -1 stressed.mp4");
  expect_recovery("stressed");
}

}  // namespace
}  // namespace facetier
