// Who is who among likenesses, and which frames only repeat a picture.

#include "core/timeline/repeats.h"
#include "core/tracking/likeness.h"
#include "tests/support/fixture.h"
#include "tests/support/property.h"

namespace facetier {
namespace {

constexpr int kValues = 128;

/// At about this distance from another face.
Likeness near(cv::RNG& random, const Likeness& face, double distance) {
  Likeness other = face;
  for (float& value : other.values)
    value += static_cast<float>(random.gaussian(distance / std::sqrt(kValues)));
  return other;
}

Timeline at_25_a_second(size_t frames) {
  std::vector<Milliseconds> times(frames);
  for (size_t i = 0; i < frames; ++i) times[i] = 40 * static_cast<Milliseconds>(i);
  return Timeline(times);
}

TEST(Strangers, AreTheFewWhoResembleNoneOfTheMany) {
  for_random_cases(20, [](cv::RNG& random) {
    const Likeness anna{std::vector<float>(kValues)};
    const Likeness ben = near(random, anna, 0.9);
    std::vector<Likeness> faces;
    std::vector<size_t> bens;
    for (size_t i = 0; i < 200; ++i) {
      if (random(20) == 0) bens.push_back(i);
      faces.push_back(
          near(random, !bens.empty() && bens.back() == i ? ben : anna, random.uniform(0.1, 0.4)));
    }
    // Neither a face that could be anyone's nor one without a likeness makes the two one.
    faces.push_back({ben.values, 0.25F});
    for (float& value : faces.back().values) value /= 2;
    faces.emplace_back();
    EXPECT_EQ(find_strangers(faces), bens);
  });
}

TEST(Repeats, AFreezeIsFoundThroughKeyFramesIfItLastsASecond) {
  for_random_cases(100, [](cv::RNG& random) {
    Series change(300);
    for (float& value : change) value = random.uniform(1.5F, 6.F);
    const size_t begin = 1 + random(100);
    const FrameRange still{begin, begin + 1 + 12 * size_t{random(10)} + random(10)};
    for (size_t i = still.begin; i < still.end; ++i) change[i] = (i - begin) % 12 == 11 ? 2 : 0;
    const std::vector<FrameRange> frozen = frozen_runs(at_25_a_second(change.size()), change);
    ASSERT_EQ(frozen.size(), still.size() >= 25 ? 1 : 0);
    for (const FrameRange run : frozen)
      EXPECT_EQ(std::pair(run.begin, run.end), std::pair(still.begin, still.end));
  });
}

TEST(Repeats, TheirShareIsThatOfARegularPatternAndNotOfPauses) {
  for_random_cases(50, [](cv::RNG& random) {
    const size_t every = 1 + random(5);
    Series converted(250);
    Series pausing(250);
    for (size_t i = 0; i < converted.size(); ++i) {
      converted[i] = i % every == 0 ? random.uniform(2.F, 6.F) : random.uniform(0.F, 0.2F);
      pausing[i] = 0.1F + 5 * std::max(std::sin(static_cast<float>(i) / (2.F + every)), 0.F);
    }
    const Timeline timeline = at_25_a_second(converted.size());
    EXPECT_NEAR(share_repeated(timeline, converted), 1 - 1.0 / every, 0.02);
    EXPECT_TRUE(frozen_runs(timeline, converted).empty());
    EXPECT_EQ(share_repeated(timeline, pausing), 0);
  });
}

}  // namespace
}  // namespace facetier
