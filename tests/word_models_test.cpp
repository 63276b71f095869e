// The mathematics and the features of mouthing recognition, each on its own.

#include <deque>
#include <nlohmann/json.hpp>

#include "commands/live/ended_events.h"
#include "models/packed_matrix.h"
#include "models/score_fusion.h"
#include "mouthing/activity.h"
#include "mouthing/cepstra.h"
#include "mouthing/lbp_top.h"
#include "mouthing/mouth_picture.h"
#include "mouthing/word_corpus.h"
#include "tests/support/fixture.h"
#include "tests/support/property.h"

namespace facetier {
namespace {

/// Word 0 rises, word 1 falls through the same values, and the rest (-1) lies aside.
Eigen::MatrixXf utter(cv::RNG& random, int word, int steps) {
  Eigen::MatrixXf features = noise(random, 3, steps, 0.15);
  for (int step = 0; step < steps; ++step) {
    const float place = 4 * (static_cast<float>(step) / static_cast<float>(steps) - 0.5F);
    features(0, step) += word < 0 ? 0 : (word == 0 ? place : -place);
    features(1, step) += word < 0 ? -1 : 1;
  }
  return features;
}

Hmms train_hmms(cv::RNG& random) {
  std::deque<Observations> kept;
  std::vector<Hmms::Example> examples;
  std::vector<const Observations*> rest;
  for (int i = 0; i < 30; ++i) {
    const int word = i % 3 - 1;
    kept.push_back({utter(random, word, random.uniform(15, 40)), {}});
    if (word < 0) rest.push_back(&kept.back());
    else examples.push_back({&kept.back(), word});
  }
  return Hmms::fit(examples, 2, rest);
}

TEST(Hmms, FindWordsThatDifferOnlyInOrderAndKeepThemThroughAFile) {
  for_random_cases(10, [](cv::RNG& random) {
    const Hmms hmms = nlohmann::json(train_hmms(random));
    const int first = random.uniform(0, 2);
    Eigen::MatrixXf speech(3, 130);
    speech << utter(random, -1, 20), utter(random, first, 30), utter(random, -1, 40),
        utter(random, 1 - first, 20), utter(random, -1, 20);
    const Eigen::MatrixXf likelihoods = hmms.log_likelihoods({speech, {}}, Eigen::Vector2f(1, 0));
    const auto found = hmms.decode(likelihoods, 20);
    ASSERT_EQ(found.size(), 2);
    EXPECT_THAT(found[0], testing::FieldsAre(first, 20, 50));
    EXPECT_THAT(found[1], testing::FieldsAre(1 - first, 90, 110));

    EXPECT_GT(hmms.fits(likelihoods.middleCols(20, 30))[first], 0);
    EXPECT_LT(hmms.fits(likelihoods.middleCols(55, 30)).maxCoeff(), 0);
    // A word that has only begun is not reported.
    EXPECT_EQ(hmms.decode(likelihoods.leftCols(98), 20).size(), 1);
  });
}

TEST(Hmms, TheAlignmentIsAPathWithTheBestScore) {
  for_random_cases(100, [](cv::RNG& random) {
    Hmms hmms{.words = 1, .stays = Eigen::VectorXf(10)};
    for (float& stay : hmms.stays) stay = random.uniform(0.1F, 0.9F);
    const int steps = random.uniform(Hmms::kStates, 11);
    const Eigen::MatrixXf likelihoods = noise(random, 10, steps, 2);
    const auto score = [&](const std::vector<int>& states) {
      float sum = 0;
      for (int step = 0; step < steps; ++step) {
        const bool stays = step + 1 < steps && states[step + 1] == states[step];
        const float stay = hmms.stays[states[step]];
        sum += likelihoods(states[step], step) + std::log(stays ? stay : 1 - stay);
      }
      return sum;
    };
    float best = -1e9;
    for (unsigned moves = 0; moves < 1U << (steps - 1); ++moves) {
      std::vector<int> states{5};
      for (int step = 1; step < steps; ++step)
        states.push_back(states.back() + static_cast<int>(moves >> (step - 1) & 1));
      if (states.back() == 9) best = std::max(best, score(states));
    }
    EXPECT_NEAR(hmms.path_scores(likelihoods)[1], best, 1e-3);
    EXPECT_NEAR(score(hmms.align(likelihoods, 1)), best, 1e-3);
  });
}

TEST(Neighbours, NameClassesThatDifferInAFewSlicesOfMany) {
  for_random_cases(5, [](cv::RNG& random) {
    constexpr int kClasses = 11;
    const auto sample = [&](int label) {
      Slices slices(6, 40);
      for (std::uint8_t& value : slices.reshaped()) value = random.uniform(50, 100);
      for (int slice = 3 * label; slice < 3 * label + 3; ++slice) slices(label % 6, slice) += 120;
      return slices;
    };
    std::deque<Slices> kept;
    std::vector<Neighbours::Example> examples;
    examples.reserve(80);
    // The last class has no examples.
    for (int i = 0; i < 80; ++i) examples.push_back({&kept.emplace_back(sample(i % 10)), i % 10});
    const Neighbours model = nlohmann::json(Neighbours::fit(examples, kClasses));
    for (int label = 0; label < kClasses; ++label) {
      const Eigen::VectorXf scores = model.scores(sample(label));
      EXPECT_EQ(scores[label] == 0, label < 10);
      EXPECT_EQ((scores.array() < 0).count(), kClasses - 1);
    }
  });
}

TEST(ScoreFusion, CombinesWhatHelpsWhateverItsScale) {
  for_random_cases(5, [](cv::RNG& random) {
    HeldOutScores held{{noise(random, 4, 400), noise(random, 4, 400), noise(random, 4, 400)}};
    for (int i = 0; i < 400; ++i) {
      held.classes.push_back(i % 4);
      held.scores[0](i % 4, i) += 1.5F;
      held.scores[1](i % 4, i) += 1.5F;
      held.scores[2](i % 4, i) -= 0.3F;
    }
    held.scores[1] *= 100;
    const Eigen::VectorXf weights = held.combine(std::array{0, 1, 2});
    // For Gaussian scores, the true log-odds are the shift over the variance.
    EXPECT_NEAR(weights[0], 1.5, 0.5);
    EXPECT_NEAR(100 * weights[1], 1.5, 0.5);
    EXPECT_EQ(weights[2], 0);
    EXPECT_GT(held.accuracy(weights), held.accuracy(Eigen::Vector3f(1, 0, 0)) + 0.05);
  });
}

TEST(PackedMatrix, KeepsThreeDigitsAndRefusesDamage) {
  for_random_cases(30, [](cv::RNG& random) {
    const Eigen::MatrixXf matrix = noise(random, random.uniform(1, 9), random.uniform(1, 9),
                                         std::pow(10, random.uniform(-6, 7)));
    nlohmann::json json = pack_matrix(matrix);
    EXPECT_TRUE(unpack_matrix(json).isApprox(matrix, 1e-3F));
    json["halves"].get_ref<std::string&>().replace(0, 4,
                                                   random.uniform(0, 2) == 0 ? "7c00" : "12x4");
    EXPECT_THAT(error_of([&] { unpack_matrix(json); }), HasSubstr("not a number"));
    json["rows"] = 100;
    EXPECT_THAT(error_of([&] { unpack_matrix(json); }), HasSubstr("wrong size"));
  });
}

TEST(LbpTop, IgnoresBrightnessAndShowsMovementInItsOwnPlaneAndTime) {
  // Stripes that lie across, and slide down in the second half of the span.
  const auto stripes = [](float speed, int brightness) {
    return lbp_top(
        [=](float time) {
          cv::Mat1b picture(kMouthRows, kMouthColumns);
          for (int row = 0; row < kMouthRows; ++row) {
            const float place = static_cast<float>(row) - speed * std::max(time - 600, 0.F);
            picture.row(row) = brightness + cvRound(60 * std::sin(place / 2));
          }
          return picture;
        },
        1000);
  };
  const Slices still = stripes(0, 100);
  const Slices moving = stripes(0.03F, 100);
  EXPECT_EQ(moving, stripes(0.03F, 170));
  const auto change = [&](int plane, int time) {
    const int slice = 36 * plane + 9 * time + 4;
    return (still.col(slice).cast<float>() - moving.col(slice).cast<float>()).norm();
  };
  for (const int plane : {0, 1, 2}) EXPECT_EQ(change(plane, 0), 0);
  EXPECT_GT(change(2, 3), 200);
  EXPECT_LT(change(0, 3), 50);
  for (const auto slice : moving.colwise()) EXPECT_NEAR(slice.cast<float>().norm(), 255, 3);
}

TEST(Activity, CountsADarkPatchInItsRegionUnderUnevenLight) {
  for_random_cases(12, [](cv::RNG& random) {
    cv::Mat1b picture(kMouthRows, kMouthColumns);
    for (int x = 0; x < kMouthColumns; ++x) picture.col(x) = 150 + x;
    const int region = random.uniform(0, kActivityRegions);
    picture(cv::Rect(10 + 10 * (region % 3), region < 3 ? 12 : 22, 8, 7)) -= 110;
    for (std::uint8_t& pixel : picture) pixel += random.uniform(0, 8);
    const Eigen::VectorXf counts =
        dark_counts(dark_pixels(picture), Eigen::Matrix2f{{9, 39}, {20, 20}});
    EXPECT_NEAR(counts[region], 0.56, 0.05);
    EXPECT_NEAR(counts.sum(), counts[region], 0.02);
  });
  EXPECT_EQ(cv::countNonZero(dark_pixels(cv::Mat1b(kMouthRows, kMouthColumns, 90))), 0);
}

using Sound = InFolder;

TEST_F(Sound, CepstraKeepTheContainersTimeAtAnyRateAndLayout) {
  const std::string tone = "-f lavfi -i \"aevalsrc='0.3*sin(2*PI*500*t)*between(t,0.5,1)':d=2:s=";
  ffmpeg("-i " + sample() + " " + tone + "16000\" -c:v copy -c:a pcm_s16le plain.mkv");
  ffmpeg("-i " + sample() + " -itsoffset 0.7 " + tone +
         "44100\" -ac 2 -c:v copy -c:a flac late.mkv");
  for (const auto& [file, start] : {std::pair("plain.mkv", 50), {"late.mkv", 120}}) {
    const Eigen::MatrixXf cepstra = read_cepstra(file, 3000, ignore_progress);
    ASSERT_EQ(cepstra.rows(), kCepstrumSize);
    std::vector<int> loud;
    for (int step = 0; step < cepstra.cols(); ++step) {
      if (cepstra(0, step) > -70) loud.push_back(step);
    }
    ASSERT_FALSE(loud.empty());
    EXPECT_NEAR(loud.front(), start, 2) << file;
    EXPECT_NEAR(loud.back(), start + 49, 2) << file;
  }
  ffmpeg("-i " + sample() + " -an -c copy silent.mp4");
  EXPECT_EQ(read_cepstra("silent.mp4", 3000, ignore_progress).size(), 0);
}

TEST(EndedEvents, GivesEachOnceInTimeThoughItsEndWaversOrItsStartIsLongGone) {
  for_random_cases(100, [](cv::RNG& random) {
    std::vector<Event> truth;
    for (Milliseconds time = 0; truth.size() < 12; time = truth.back().span.end) {
      time += random.uniform(100, 900);
      truth.push_back(
          {{time, time + random.uniform(150, truth.size() % 4 == 0 ? 9000 : 600)}, "a"});
    }
    EndedEvents picker;
    size_t given = 0;
    for (Milliseconds now = 0; now < truth.back().span.end + 500; now += 80) {
      const TimeSpan window{std::max<Milliseconds>(now - 4000, 0), now};
      std::vector<Event> seen;
      for (const Event& event : truth) {
        const TimeSpan part{std::max(event.span.start, window.start),
                            std::min(event.span.end + random.uniform(-30, 30), now + 40)};
        if (part.duration() > 0) seen.push_back({part, event.value});
      }
      for (const Event& event : picker.take(seen, window, false)) {
        ASSERT_LT(given, truth.size());
        EXPECT_EQ(event.span.start, truth[given].span.start);
        EXPECT_NEAR(event.span.end, truth[given].span.end, 30);
        EXPECT_LT(now - truth[given++].span.end, 500);
      }
    }
    EXPECT_EQ(given, truth.size());
  });
}

}  // namespace
}  // namespace facetier
