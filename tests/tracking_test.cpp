#include <atomic>
#include <numeric>

#include "core/base/parallel.h"
#include "core/face/points68.h"
#include "core/tracking/mesh_model.h"
#include "core/tracking/people.h"
#include "formats/tracks/track_file.h"
#include "tests/support/fixture.h"
#include "tests/support/property.h"

namespace facetier {
namespace {

TEST(Pipeline, KeepsItsOrderAndItsBoundAndPassesOnAFailure) {
  for_random_cases(20, [](cv::RNG& random) {
    const int count = random.uniform(1, 200);
    const int most = random.uniform(1, 6);
    int taken = 0;
    std::atomic<int> in_work = 0;
    std::vector<int> done;
    const auto take = [&](int& item) {
      if (taken == count) return false;
      EXPECT_LE(++in_work, most);
      item = taken++;
      return true;
    };
    const auto keep = [&](int item) {
      done.push_back(-item);
      --in_work;
    };
    with_threads(4, [&] {
      run_pipeline<int>(
          most, take,
          {{Flow::kSideBySide, [](int& item) { item = -item; }}, {Flow::kInOrder, keep}});
    });
    std::vector<int> wanted(count);
    std::iota(wanted.begin(), wanted.end(), 0);
    EXPECT_EQ(done, wanted);

    const auto fail = [&](size_t index) {
      if (std::cmp_equal(index, count / 2)) throw std::runtime_error("failed");
    };
    EXPECT_EQ(error_of([&] { for_each_index(count, fail); }), "failed");
  });
}

TEST(People, WhatTheTrackerIsHardlyEverSureOfIsNobody) {
  PeopleFinder finder({}, &mesh_model());
  const auto face_at = [](float x, float confidence) {
    const Landmarks landmarks = (60 * reference_face()).colwise() + Eigen::Vector3f(x, 200, 0);
    return Face{.confidence = confidence, .box = box_of(landmarks), .landmarks = landmarks};
  };
  std::vector<Milliseconds> times;
  for (int frame = 0; frame < 100; ++frame) {
    std::vector faces{face_at(100, frame % 20 == 0 ? 1 : 0.95F),
                      face_at(500, frame % 3 == 0 ? 1 : 0.8F)};
    finder.add_frame(faces);
    times.push_back(40 * frame);
  }
  TrackInfo track{.times = times};
  finder.finish(track);
  const std::vector<Person>& people = track.people;
  ASSERT_EQ(people.size(), 1U);
  EXPECT_NEAR(people[0].box.centre.x(), 500, 1);
}

using TracksFile = InFolder;

TEST_F(TracksFile, GivesBackEveryFaceAndNoticesAnyDamage) {
  for_random_cases(10, [](cv::RNG& random) {
    TrackInfo info{.layout = {{{"test", 1, 2}}}};
    std::vector<Face> faces;
    PendingFile pending("a.tracks");
    TrackWriter writer(pending);
    for (uint32_t frame = 0, count = random.uniform(1, 300); frame < count; ++frame) {
      info.times.push_back(40 * frame);
      faces.push_back({frame,
                       3,
                       0.9F,
                       {{500, 200}, 150, 0.1F},
                       (40 * noise(random, 3, kLandmarkCount)).array() + 200,
                       {7, static_cast<uint8_t>(frame)}});
      faces.back().landmarks.col(5).setConstant(kUnknown);
      writer.add(faces.back());
    }
    writer.finish(info);
    pending.commit();

    const auto read_all = [&] {
      const TrackFile track("a.tracks");
      TrackCursor cursor(track);
      for (const Face& face : faces) {
        const Face read = cursor.face(face.frame, {.tracklets = {3}}).value();
        EXPECT_EQ(read.streams, face.streams);
        EXPECT_TRUE(read.landmarks.col(5).hasNaN());
        EXPECT_LT((read.landmarks - face.landmarks).rightCols<100>().cwiseAbs().maxCoeff(), 0.02);
      }
    };
    read_all();
    std::string bytes = read_file("a.tracks");
    bytes[random.uniform(40, static_cast<int>(bytes.size()))] ^= 0x55;
    write_file("a.tracks", bytes);
    EXPECT_THAT(error_of(read_all), HasSubstr("a.tracks: is a damaged tracks file"));
  });
}

}  // namespace

}  // namespace facetier
