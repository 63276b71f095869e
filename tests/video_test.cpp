#include <fmt/format.h>

#include <opencv2/imgproc.hpp>

#include "core/base/files.h"
#include "core/face/tracked_frames.h"
#include "core/media/crop.h"
#include "core/media/ffmpeg.h"
#include "core/media/video_reader.h"
#include "tests/support/fixture.h"
#include "tests/support/property.h"

namespace facetier {
namespace {

using testing::ElementsAre;

struct Decoded {
  std::vector<Milliseconds> times;
  std::vector<TimeSpan> unread;
  std::string warnings;

  explicit Decoded(const fs::path& file, int threads = 1) {
    VideoReader reader(file, threads);
    while (const auto frame = reader.next()) times.push_back(frame->time);
    unread = reader.unread();
    for (const std::string& warning : reader.warnings()) warnings += warning;
  }
};

class Video : public InFolder {
 protected:
  /// Four seconds at 25 frames a second, with a key frame each second.
  static void pattern(const std::string& arguments) {
    ffmpeg("-f lavfi -i testsrc2=s=160x120:r=25:d=4 -g 25 " + arguments);
  }
};

TEST_F(Video, TimesAreTheTimestampsLessTheContainersStart) {
  pattern(
      "-vf \"select='eq(n,0)+eq(n,1)+eq(n,5)+eq(n,60)'\" -fps_mode vfr -output_ts_offset 7 "
      "variable.mkv");
  EXPECT_THAT(Decoded("variable.mkv").times, ElementsAre(0, 40, 200, 2400));

  pattern("whole.mp4");
  ffmpeg("-ss 1.4 -i whole.mp4 -c copy edited.mp4");
  const Decoded edited("edited.mp4");
  EXPECT_EQ(edited.times.size(), 65U);
  EXPECT_EQ(edited.times.back(), 2560);
  EXPECT_EQ(edited.warnings, "");

  ffmpeg("-itsoffset 1 -i whole.mp4 -f lavfi -i sine=d=6 -c:v copy -c:a pcm_s16le late.mkv");
  EXPECT_EQ(Decoded("late.mkv").times.front(), 1000);
}

TEST_F(Video, EveryContainerGivesEveryFrameWithoutAWarning) {
  for (const char* name :
       {"a.avi", "a.mpg", "a.ts", "a.wmv", "a.flv", "a.mov", "a.mkv", "a.h264"}) {
    pattern(name);
    const Decoded decoded(name);
    EXPECT_EQ(decoded.times.size(), 100U) << name;
    EXPECT_NEAR(decoded.times.back(), 3960, 1) << name;
    EXPECT_EQ(decoded.warnings, "") << name;
  }
}

TEST_F(Video, JoinedStreamsCountOn) {
  pattern("part.ts");
  write_file("joined.ts", read_file("part.ts") + read_file("part.ts"));
  const Decoded joined("joined.ts");
  EXPECT_EQ(joined.times.back(), 7960);
  EXPECT_THAT(joined.warnings, HasSubstr("start again at 00:00:04.000"));
}

TEST_F(Video, ColoursAreTrueInEveryEncoding) {
  for (const char* encoding :
       {"-vf scale=out_color_matrix=bt709 -colorspace bt709 -pix_fmt yuv420p",
        "-vf scale=out_range=pc -color_range pc -pix_fmt yuv422p", "-pix_fmt yuv420p10le",
        "-c:v ffv1 -pix_fmt yuv411p", "-c:v mjpeg", "-c:v png", "-c:v rawvideo -pix_fmt nv12"}) {
    ffmpeg(fmt::format("-f lavfi -i color=0xC86432:s=64x48:d=0.1,format=rgb24 {} colour.mkv",
                       encoding));
    EXPECT_LT(cv::norm(cv::mean(to_rgb(read_picture("colour.mkv"))) - cv::Scalar(200, 100, 50)), 4)
        << encoding;
  }
  ffmpeg("-f lavfi -i color=0x505050:s=64x48:d=0.1,format=rgb24 -c:v ffv1 -pix_fmt gray grey.mkv");
  EXPECT_LT(cv::norm(cv::mean(to_rgb(read_picture("grey.mkv"))) - cv::Scalar(80, 80, 80)), 3);
}

TEST_F(Video, PicturesAreTurnedAndFlippedAsAPlayerShowsThem) {
  pattern("-frames:v 1 plain.mp4");
  for (const char* display :
       {"-display_rotation 90", "-display_rotation 180", "-display_rotation 270", "-display_hflip",
        "-display_rotation 90 -display_vflip"}) {
    ffmpeg(fmt::format("{} -i plain.mp4 -c copy tagged.mp4", display));
    ffmpeg("-i tagged.mp4 -c:v ffv1 shown.mkv");
    const Frame tagged = read_picture("tagged.mp4");
    const Frame shown = read_picture("shown.mkv");
    ASSERT_EQ(tagged.image_size, shown.image_size) << display;
    EXPECT_GT(cv::PSNR(to_rgb(tagged), to_rgb(shown)), 40) << display;
    EXPECT_GT(cv::PSNR(to_rgb(upright_copy(tagged, shown.image_size)), to_rgb(shown)), 40)
        << display;
  }
  EXPECT_EQ(read_picture(sample_clip()).image_size, cv::Size(193, 144));
}

TEST_F(Video, InterlacedFramesLoseTheirCombAndKeepTheirTimes) {
  ffmpeg(
      "-f lavfi -i color=s=160x120:r=50:d=1 -vf "
      "\"geq=lum='if(lt(X,3*N),235,16)':cb=128:cr=128,interlace=lowpass=0\" "
      "-flags +ildct -c:v mpeg2video -q:v 1 combed.ts");
  VideoReader reader("combed.ts");
  for (int i = 0; i < 10; ++i) reader.next();
  const Frame frame = reader.next().value();
  EXPECT_EQ(frame.time, 400);
  EXPECT_LT(cv::norm(frame.planes[0].row(60), frame.planes[0].row(61), cv::NORM_INF), 60);
  EXPECT_EQ(Decoded("combed.ts").times.size(), 25U);
}

TEST_F(Video, ADamagedStretchIsSkippedAndReportedAlikeOnAnyThreads) {
  pattern("-c:v libx264 -bf 0 -bsf:v \"noise=amount='if(eq(n,35),40,0)'\" damaged.mkv");
  const Decoded damaged("damaged.mkv");
  EXPECT_THAT(damaged.unread, ElementsAre(TimeSpan{1400, 2000}));
  EXPECT_EQ(damaged.times.size(), 85U);
  EXPECT_THAT(damaged.warnings, HasSubstr("00:00:01.400 to 00:00:02.000"));
  EXPECT_EQ(Decoded("damaged.mkv", 12).times, damaged.times);
}

TEST_F(Video, ATruncatedFileIsNotTakenForAShortOne) {
  for (const auto& [name, flags] :
       {std::pair("cut.mp4", "-movflags +faststart"), {"cut.mkv", ""}, {"cut.avi", ""}}) {
    pattern(fmt::format("{} {}", flags, name));
    fs::resize_file(name, fs::file_size(name) / 2);
    const Decoded cut(name);
    EXPECT_THAT(cut.warnings, HasSubstr("truncated")) << name;
    ASSERT_FALSE(cut.unread.empty()) << name;
    EXPECT_EQ(cut.unread.back().end, 4000) << name;
  }
}

TEST_F(Video, NoOtherProtocolIsOpened) {
  pattern("real.ts");
  // FFmpeg hands this on to whatever a playlist in the file names.
  EXPECT_STREQ(ffmpeg::open_container("real.ts")->protocol_whitelist, "file");
  EXPECT_THAT(error_of([] { read_picture("concat:real.ts"); }), HasSubstr("no such file"));
}

TEST_F(Video, FramesFarAheadAreTheSameAsWhenAllAreDecoded) {
  for (const char* encoding : {"a.mp4", "-x264-params open-gop=1 open.ts",
                               "-x264-params intra-refresh=1:keyint=50 refresh.mkv",
                               "-c:v mpeg2video -bf 2 -vf interlace -flags +ildct a.mpg",
                               "-bf 2 a.avi", "-c:v mjpeg a.mov", "a.wmv"}) {
    SCOPED_TRACE(encoding);
    ffmpeg(fmt::format("-f lavfi -i testsrc2=s=96x64:r=25:d=12 -g 15 {}", encoding));
    const std::string file = std::string(encoding).substr(std::string(encoding).rfind(' ') + 1);
    TrackInfo track;
    std::vector<cv::Mat1b> pictures;
    for (VideoReader reader(file); const auto frame = reader.next();) {
      track.times.push_back(frame->time);
      pictures.push_back(frame->planes[0].clone());
    }
    for_random_cases(6, [&](cv::RNG& random) {
      TrackedFrames frames(file, track, 1);
      for (size_t i = random.uniform(0, 100); i < pictures.size();
           i += random.uniform(0, 2) == 0 ? 1 : random.uniform(1, 120))
        ASSERT_EQ(cv::norm(frames.at(i).planes[0], pictures[i], cv::NORM_INF), 0) << i;
    });
    VideoReader reader(file);
    reader.skip_until(10'000);
    if (file != "a.avi") {
      EXPECT_GT(reader.next().value().time, 5000);
    }
  }
}

TEST(Crop, AveragesDetailThatItCannotShow) {
  cv::Mat3b stripes(800, 800);
  for (int x = 0; x < stripes.cols; ++x) stripes.col(x) = cv::Vec3b::all(255 * (x % 2));
  for (const float step : {1.6F, 2.3F, 4.1F, 7.F}) {
    const cv::Mat3b crop =
        crop_rgb(frame_from_rgb(stripes),
                 Eigen::Translation2f(33, 21) * Transform(Eigen::Scaling(step)), {96, 96});
    EXPECT_LT(cv::norm(crop, cv::Mat3b(crop.size(), cv::Vec3b::all(128)), cv::NORM_INF), 4) << step;
  }
}

TEST(Crop, KeepsPositionsAtEveryScale) {
  cv::Mat3b dot(600, 600, cv::Vec3b::all(0));
  dot({290, 310, 20, 20}) = cv::Vec3b::all(255);
  for (const float step : {0.5F, 1.F, 2.F, 5.F}) {
    const Transform image_from_crop = Eigen::Translation2f(300, 320) * Eigen::Rotation2Df(0.4F) *
                                      Eigen::Scaling(step) * Eigen::Translation2f(-40, -50);
    cv::Mat grey;
    cv::extractChannel(crop_rgb(frame_from_rgb(dot), image_from_crop, {96, 96}), grey, 1);
    const cv::Moments moments = cv::moments(grey);
    EXPECT_NEAR(moments.m10 / moments.m00 + 0.5, 40, 0.05) << step;
    EXPECT_NEAR(moments.m01 / moments.m00 + 0.5, 50, 0.05) << step;
  }
}

}  // namespace
}  // namespace facetier
