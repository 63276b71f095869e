#include <cstdlib>

#include "core/base/files.h"
#include "tests/support/fixture.h"
#include "tests/support/property.h"

namespace facetier {
namespace {

struct Odd {
  const char* name;
  /// The FFmpeg arguments for each part. An MPEG-TS of several is those joined byte to byte.
  std::vector<std::string> parts;
  /// 0 if it must be refused.
  size_t frames;

  friend std::ostream& operator<<(std::ostream& out, const Odd& odd) { return out << odd.name; }
};

const std::vector<Odd> odd_videos{
    {"one_frame.mp4", {"-frames:v 1"}, 1},
    {"odd_sides.mkv", {"-frames:v 9 -vf scale=191:143,setsar=1 -c:v ffv1"}, 9},
    {"size_changes.ts",
     {"-frames:v 18 -c:v libx264", "-frames:v 18 -c:v libx264 -vf scale=640:480",
      "-frames:v 9 -c:v libx264 -vf scale=64:200"},
     45},
    {"format_changes.ts",
     {"-frames:v 18 -c:v libx264", "-frames:v 18 -c:v libx264 -pix_fmt yuv444p10le",
      "-frames:v 9 -c:v libx264 -flags +ildct -vf setfield=tff"},
     45},
    {"rate_changes.ts", {"-frames:v 6 -r 3", "-frames:v 30 -r 200"}, 36},
    {"sound_changes.ts",
     {"-f lavfi -i sine -t 0.3 -r 30 -c:a mp2 -ar 48000 -ac 2",
      "-f lavfi -i sine -t 0.3 -r 30 -c:a mp2 -ar 16000"},
     18},
    {"long_pause.mkv",
     {"-frames:v 8 -vf setpts=N/30/TB+gte(N\\,4)*72000/TB -fps_mode passthrough"},
     8},
    {"with_cover.mp4",
     {"-map 0:v -map 0:v -filter:v:0 trim=end_frame=9 -filter:v:1 trim=end_frame=1 -c:v:1 png "
      "-disposition:v:1 attached_pic"},
     9},
    {"cover_alone.mp4",
     {"-f lavfi -i sine=d=1 -map 1 -map 0:v -vf trim=end_frame=1 -c:v png -disposition:v "
      "attached_pic"},
     0},
    {"eight_k.mov",
     {"-frames:v 2 -vf scale=1600:1200,setsar=1,pad=7680:4320:5000:3000 -c:v mjpeg"},
     2},
    {"strip.mkv", {"-frames:v 3 -vf scale=4000:2,setsar=1 -c:v ffv1"}, 0},
    {"one_pixel.mkv", {"-frames:v 3 -vf scale=1:1,setsar=1 -pix_fmt gray -c:v ffv1"}, 0},
    {"stretched.mkv", {"-frames:v 3 -vf setsar=90 -c:v ffv1"}, 0},
    {"face_leaves.mp4", {"-frames:v 20 -vf pad=500:400,crop=176:144:n*7:n*5"}, 20},
    {"palette.mov", {"-frames:v 5 -c:v png -pix_fmt pal8"}, 5},
};

class AnyVideo : public InFolder {
 protected:
  /// Every command that reads pictures. Gives their statuses; any crash fails the test.
  static std::vector<int> statuses_for(const std::string& video) {
    std::vector<int> statuses;
    for (const char* command : {"annotate --overlay --amplify", "review",
                                "amplify --close-up --side-by-side --range 0-200", "live",
                                "annotate --tracker classic -o classic"}) {
      const Outcome outcome = facetier(fmt::format("{} {}", command, video));
      statuses.push_back(outcome.status);
      if (outcome.status != 0) {
        EXPECT_THAT(outcome.text, HasSubstr(video + ": ")) << command;
      }
    }
    return statuses;
  }
};

class OddVideo : public AnyVideo, public testing::WithParamInterface<Odd> {};

TEST_P(OddVideo, IsAnnotatedWholeOrRefusedByName) {
  const auto& [name, parts, frames] = GetParam();
  std::string bytes;
  for (std::string part : parts) {
    // The filters are quoted for the shell.
    if (const size_t graph = part.find("-vf "); graph != std::string::npos) {
      part.insert(std::min(part.find(' ', graph + 4), part.size()), "\"").insert(graph + 4, "\"");
    }
    ffmpeg(fmt::format("-i {} {} {}", sample(), part, name));
    bytes += read_file(name);
  }
  write_file(name, bytes);
  const std::vector<int> statuses = statuses_for(name);
  ASSERT_EQ(statuses[0], frames > 0 ? 0 : 1);
  if (frames == 0) return;
  const fs::path base = "facetier-out" / fs::path(name).stem();
  EXPECT_EQ(Results(base).times.size(), frames);
  EXPECT_EQ(frame_times(base.string() + ".amplified.mp4").size(), frames);
  EXPECT_EQ(statuses[1], 0);
}

INSTANTIATE_TEST_SUITE_P(, OddVideo, testing::ValuesIn(odd_videos),
                         [](const auto& odd) { return fs::path(odd.param.name).stem().string(); });

/// FACETIER_DAMAGE_CASES says how many times each kind of file is damaged.
TEST_F(AnyVideo, DamageGivesTiersOrAnErrorThatNamesTheFile) {
  const char* chosen = std::getenv("FACETIER_DAMAGE_CASES");
  for (const std::string name : {"a.mp4", "a.mkv", "a.ts", "a.avi", "a.mpg"}) {
    ffmpeg(
        fmt::format("-i {} -f lavfi -i sine -t 0.4 -g 4 -movflags faststart {}", sample(), name));
    const std::string good = read_file(name);
    for_random_cases(chosen != nullptr ? std::stoi(chosen) : 1, [&](cv::RNG& random) {
      std::string bytes = good;
      // Headers and indexes lie at the start.
      const auto place = [&] {
        return random.uniform(0, random.uniform(0, 2) == 0 ? 1500 : static_cast<int>(bytes.size()));
      };
      for (int count = random.uniform(1, 12); count > 0; --count) {
        const int at = place();
        bytes[at] = static_cast<char>(random.uniform(0, 256));
      }
      if (random.uniform(0, 3) == 0) bytes.resize(place() + 1);
      write_file(name, bytes);
      fs::remove_all("facetier-out");
      fs::remove_all("classic");
      statuses_for(name);
    });
  }
}

}  // namespace

}  // namespace facetier
