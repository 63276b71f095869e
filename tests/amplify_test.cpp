#include <opencv2/core.hpp>

#include "core/base/files.h"
#include "core/media/crop.h"
#include "core/media/video_reader.h"
#include "formats/eaf/eaf_reader.h"
#include "tests/support/eaf_check.h"
#include "tests/support/fixture.h"
#include "tests/support/synthetic_signer.h"

namespace facetier {
namespace {

std::vector<Frame> frames_of(const fs::path& video) {
  std::vector<Frame> frames;
  VideoReader reader(video);
  while (const std::optional<Frame> frame = reader.next()) frames.push_back(clone(*frame));
  return frames;
}

/// The bounds of the pixels that differ in any plane, below the mark.
cv::Rect changed_area(const Frame& before, const Frame& after) {
  constexpr int kMarkHeight = 16;
  const cv::Mat3b one = to_rgb(before);
  const cv::Mat3b other = to_rgb(after);
  cv::Rect area;
  for (int y = kMarkHeight; y < one.rows; ++y) {
    for (int x = 0; x < one.cols; ++x) {
      if (one(y, x) != other(y, x)) area |= cv::Rect(x, y, 1, 1);
    }
  }
  return area;
}

/// The ratio of the standard deviations, and the correlation, where both are known.
std::pair<float, float> compare(Series before, Series after) {
  for (size_t i = 0; i < before.size(); ++i) {
    if (!is_known(before[i] + after[i])) before[i] = after[i] = kUnknown;
  }
  const auto covariance = [](const Series& a, const Series& b) {
    return mean(combine(std::multiplies{}, a, b)) - mean(a) * mean(b);
  };
  return {
      std::sqrt(covariance(after, after) / covariance(before, before)),
      covariance(before, after) / std::sqrt(covariance(before, before) * covariance(after, after))};
}

class Amplify : public InFolder {
 protected:
  /// Two seconds of talking, with a hand on the mouth from 1.2 to 1.6 s.
  static void film_signer(const fs::path& file) {
    SyntheticSigner(sample_clip())
        .film(
            file, 2,
            [](float time) {
              return Act{.mouth_opening = 0.06F * (1 - std::cos(14 * time)),
                         .mouth_width = 1 + 0.1F * std::sin(9 * time),
                         .hand_on = time >= 1.2F && time < 1.6F ? region::kInnerLips[15] : -1};
            },
            25);
  }

  /// The first 1.2 seconds of the sample, at uneven times, with a tone from 0.6 s on.
  static void make_clip(const std::string& file, const std::string& sound_codec) {
    ffmpeg("-i " + sample() + " -f lavfi -i \"aevalsrc='sin(3000*t)*gte(t,0.6)':d=1.2\" -t 1.2 " +
           "-vf \"select='mod(n+1,7)'\" -fps_mode passthrough -c:a " + sound_codec + " " + file);
  }

  /// When the tone starts and ends, in seconds.
  static std::pair<double, double> tone_in(const std::string& video) {
    ffmpeg("-i " + video + " -af aresample=8000:async=1:first_pts=0 -ac 1 -f u8 sound.raw");
    const std::string sound = read_file("sound.raw");
    const auto loud = [](char sample) { return static_cast<std::uint8_t>(sample) > 160; };
    return {static_cast<double>(std::ranges::find_if(sound, loud) - sound.begin()) / 8000,
            static_cast<double>(sound.rend() - std::find_if(sound.rbegin(), sound.rend(), loud)) /
                8000};
  }
};

TEST_F(Amplify, ChangesOnlyAnUncoveredLowerFaceAndNothingAtGainOne) {
  film_signer("in.mp4");
  succeed("amplify in.mp4 -o one.mp4 --gain 1 --crf 0");
  succeed("amplify in.mp4 -o two.mp4 --gain 2 --crf 0");
  succeed("amplify in.mp4 -o colour.mp4 --gain 1 --appearance-gain 2 --crf 0");
  const auto source = frames_of("in.mp4");
  const auto one = frames_of("one.mp4");
  const auto two = frames_of("two.mp4");
  const auto colour = frames_of("colour.mp4");
  cv::Rect moved;
  cv::Rect recoloured;
  for (size_t i = 0; i < source.size(); ++i) {
    EXPECT_TRUE(changed_area(source[i], one.at(i)).empty()) << i;
    const cv::Rect area = changed_area(source[i], two.at(i));
    if (source[i].time >= 1200 && source[i].time < 1600) {
      EXPECT_TRUE(area.empty()) << "the hand was painted over in frame " << i;
    }
    moved |= area;
    recoloured |= changed_area(source[i], colour.at(i));
  }
  // The eyes lie at y = 109, 64 pixels from corner to corner.
  EXPECT_EQ(moved & cv::Rect(78, 135, 100, 65), moved);
  EXPECT_GT(recoloured.area(), 200);
  EXPECT_LT(recoloured.area(), moved.area() / 2);
  const cv::Rect corner(0, 0, 60, 14);
  EXPECT_GT(cv::norm(source[0].planes[0](corner), one[0].planes[0](corner), cv::NORM_INF), 100);
}

TEST_F(Amplify, RealLipsSwingFurtherAndTheResultIsNeverAnalysed) {
  succeed("annotate " + sample() + " --amplify -o . --save-profile signer.json");
  EXPECT_THAT(elan_faults("carphone.eaf"), testing::IsEmpty());
  const std::vector<MediaLink> media = read_media(load_eaf("carphone.eaf"));
  ASSERT_EQ(media.size(), 2);
  EXPECT_EQ(media[1].link.relative_url, "./carphone.amplified.mp4");
  EXPECT_EQ(frame_times("carphone.amplified.mp4"), frame_times(sample_clip()));

  fs::copy_file("carphone.amplified.mp4", "renamed.mp4");
  EXPECT_THAT(facetier("annotate .").text, HasSubstr("carphone.eaf: 120 frames"));
  EXPECT_FALSE(fs::exists("facetier-out/renamed.eaf"));
  EXPECT_THAT(Results("facetier-out/carphone", "S2").times, testing::IsEmpty());
  for (const std::string command : {"annotate", "amplify", "review"}) {
    const Outcome refused = facetier(command + " renamed.mp4");
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.text, HasSubstr("renamed.mp4: was amplified"));
  }

  succeed("amplify " + sample() + " --tracks . --gain 2 --profile signer.json --modes modes.png");
  EXPECT_GT(cv::mean(to_rgb(read_picture("modes.png")).colRange(600, 1200))[0], 10);
  ffmpeg("-i carphone.amplified.mp4 -c copy -map_metadata -1 unmarked.mp4");
  succeed("annotate unmarked.mp4 -o . --profile signer.json");
  const Results before("carphone");
  const Results after("unmarked");
  const Series& opening = before.signals.at("mouth_opening");
  EXPECT_GT(compare(opening, after.signals.at("mouth_opening")).second, 0.95);
  // In the clip's two gapes, the lip reaches the chin before the opening has doubled.
  const Series talk = combine([](float value) { return value < 20 ? value : kUnknown; }, opening);
  EXPECT_GT(compare(talk, after.signals.at("mouth_opening")).first, 1.7);
  EXPECT_GT(compare(before.signals.at("mouth_width"), after.signals.at("mouth_width")).first, 1.5);
  EXPECT_GT(compare(opening, before.signals.at("lip_shape_1")).second, 0.9);
}

TEST_F(Amplify, KeepsOrCutsTimesAndSoundTogether) {
  for (const auto& [clip, codec] : {std::pair("a.mp4", "aac"), {"b.mov", "pcm_s16le"}}) {
    SCOPED_TRACE(clip);
    make_clip(clip, codec);
    const std::string command = std::string("amplify ") + clip + " -o out.mp4 ";
    succeed(command);
    EXPECT_EQ(frame_times("out.mp4"), frame_times(clip));
    EXPECT_NEAR(tone_in("out.mp4").first, 0.6, 0.01);

    succeed(command + "--range 400-900");
    EXPECT_EQ(frame_times("out.mp4").size(), 13);
    EXPECT_EQ(frame_times("out.mp4")[0], 0);
    EXPECT_NEAR(tone_in("out.mp4").first, 0.2, 0.03);
    EXPECT_NEAR(tone_in("out.mp4").second, 0.53, 0.06);
  }
  succeed("amplify a.mp4 -o out.mp4 --slow 3 --close-up --side-by-side");
  EXPECT_NEAR(frame_times("out.mp4").back(), 3 * frame_times("a.mp4").back(), 2);
  EXPECT_EQ(read_picture("out.mp4").image_size, cv::Size(960, 480));
}

TEST_F(Amplify, KeepsATiersSpansAndOneSignerOfTwo) {
  film_signer("one.mp4");
  ffmpeg("-i one.mp4 -filter_complex \"split[a][b];[b]hflip[c];[a][c]hstack\" -crf 12 two.mp4");
  succeed("annotate two.mp4");
  const std::vector<Event> hidden = Results("facetier-out/two").events("mouth_open", "hidden");
  ASSERT_EQ(hidden.size(), 1);
  succeed(
      "amplify two.mp4 --eaf facetier-out/two.eaf --tier mouth_open@S1 --value hidden --close-up");
  const auto excerpt = frames_of("facetier-out/two.excerpt.amplified.mp4");
  EXPECT_EQ(excerpt.size(), hidden[0].span.duration() / 40);
  EXPECT_EQ(excerpt.at(0).image_size, cv::Size(480, 960));
  EXPECT_THAT(facetier("amplify two.mp4 --eaf facetier-out/two.eaf --tier mouth_opn@S1").text,
              HasSubstr("did you mean 'mouth_open@S1'"));

  succeed("amplify two.mp4 --signer S2 --crf 0");
  const cv::Rect area =
      changed_area(frames_of("two.mp4")[5], frames_of("facetier-out/two.amplified.mp4").at(5));
  EXPECT_GT(area.x, SyntheticSigner::kSide);
  EXPECT_THAT(facetier("amplify two.mp4 --signer S3").text, HasSubstr("has no signer S3"));
}

TEST_F(Amplify, RefusesWhatItCannotDoAndOverwritesNothing) {
  make_clip("in.mp4", "aac");
  write_file("table.csv", "frame\n");
  for (const char* wrong :
       {"--gain 9", "--shape-gain nan", "--slow 0", "--tier brows", "-o out.avi"})
    EXPECT_EQ(facetier(std::string("amplify in.mp4 ") + wrong).status, 2) << wrong;

  const std::string before = fingerprint_file("in.mp4");
  for (const auto& [arguments, cause] :
       {std::pair("in.mp4 -o in.mp4", "in.mp4: exists and was not written by facetier"),
        {"in.mp4 --range 5000-6000", "in.mp4: has no frame in the time"},
        {"in.mp4 --profile table.csv", "table.csv: "},
        {"table.csv", "table.csv: is a table"},
        {"absent.mp4", "absent.mp4: "}}) {
    const Outcome outcome = facetier(std::string("amplify ") + arguments);
    EXPECT_EQ(outcome.status, 1) << arguments;
    EXPECT_THAT(outcome.text, HasSubstr(cause));
  }
  EXPECT_EQ(fingerprint_file("in.mp4"), before);
}

}  // namespace
}  // namespace facetier
