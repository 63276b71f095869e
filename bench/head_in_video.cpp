// The head's angles as they come out of video, and its single movements.

#include <fmt/format.h>

#include <numbers>

#include "analysis/agreement.h"
#include "bench/bench.h"
#include "commands/train/movements.h"
#include "commands/train/pose.h"
#include "core/base/files.h"
#include "core/media/crop.h"
#include "core/media/video_reader.h"
#include "core/tracking/face_search.h"
#include "core/tracking/mesh_model.h"
#include "core/training/drawn_hand.h"
#include "formats/tables/table_reader.h"
#include "tests/support/synthetic_signer.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

struct Still {
  fs::path image;
  float yaw;
};

/// Within the range that the standard model learns from.
std::map<int, std::vector<Still>> sitters_of(const fs::path& file) {
  std::map<int, std::vector<Still>> sitters;
  for (TableReader table(file, {"image"}); table.next_row();) {
    const auto number = [&](const char* name) { return table.number(table.column(name)); };
    if (std::abs(number("yaw")) > 45 || std::abs(number("pitch")) > 42) continue;
    sitters[static_cast<int>(number("person"))].push_back(
        {table.path(table.column("image")), static_cast<float>(number("yaw"))});
  }
  return sitters;
}

/// The greatest difference in yaw or pitch, but for any that the two have at their start.
float worst_difference(const Annotations& one, const Annotations& other) {
  float worst = 0;
  for (const char* angle : {"yaw", "pitch"}) {
    const Series differences = combine(std::minus{}, one.signal(angle), other.signal(angle));
    const float start = median(std::span(differences).first(5));
    for (const float difference : differences)
      worst = std::fmax(worst, std::abs(difference - start));
  }
  return worst;
}

/// Two seconds of a clip as they are, with a drawn hand that sweeps by, and with one that stays.
void film_with_hands(const fs::path& clip, const fs::path& folder, int seed) {
  constexpr int kSide = 256;
  constexpr int kRate = 30;
  std::vector<cv::Mat3b> pictures;
  VideoReader reader(clip);
  std::optional<Face> face;
  for (std::optional<Frame> frame; std::ssize(pictures) < 2 * kRate && (frame = reader.next());) {
    if (!face) face = find_face(mesh_model(), *frame);
    if (face)
      pictures.push_back(crop_rgb(*frame, image_from_crop(face->box, 3, kSide), {kSide, kSide}));
  }
  if (std::ssize(pictures) < 2 * kRate) return;
  for (const std::string_view hand : {"none", "sweeps", "stays"}) {
    film(folder / fmt::format("{}-{}.mp4", seed, hand), 2, kRate, [&](float time) {
      cv::Mat3b picture = pictures[cvRound(time * kRate)].clone();
      cv::RNG random(seed);
      const auto any_way = [&] {
        const float angle = random.uniform(0.F, 2 * std::numbers::pi_v<float>);
        return cv::Point2f(std::cos(angle), std::sin(angle));
      };
      const cv::Point2f on_face = cv::Point2f(128, 135) + 35 * any_way();
      const cv::Point2f away = hand == "sweeps"
                                   ? 450 * (time - 1) * any_way()
                                   : (1 - during(time, 0.5F, 1.5F, 0.4F)) * cv::Point2f(40, 220);
      if (hand != "none")
        draw_hand(picture, {on_face + away, kSide / 3.F, pictures[0](128, 145)}, random);
      return picture;
    });
  }
}

}  // namespace

void report_sitters(const Bench& bench) {
  constexpr int kFolds = 5;
  constexpr int kFramesEach = 8;
  const auto sitters = sitters_of(bench.data / "pointing04/labels.csv");
  Series errors;
  for (int fold = 0; fold < kFolds; ++fold) {
    const fs::path folder = bench.work / fmt::format("sitters-{}", fold);
    std::map<fs::path, std::span<const Still>> videos;
    std::string others = "image,person,yaw\n";
    for (int number = 0; const auto& [person, stills] : sitters) {
      if (number++ % kFolds == fold) videos[folder / fmt::format("{}.mp4", person)] = stills;
      else
        for (const auto& [image, yaw] : stills)
          others += fmt::format("{},{},{}\n", utf8(image), person, yaw);
    }
    for (const auto& [video, stills] : videos) {
      if (fs::exists(video)) continue;
      film(video, static_cast<float>(stills.size() * kFramesEach) / 25, 25, [&](float time) {
        return to_rgb(read_picture(stills[cvRound(25 * time) / kFramesEach].image));
      });
    }
    const fs::path table = bench.work / "sitters.csv";
    const fs::path model = bench.work / "sitters.json";
    write_file(table, others);
    TrainPoseOptions options = standard_pose_training(bench);
    options.yaw_only_tables = {table};
    options.output = model;
    train_pose(options);
    for (const auto& [video, result] : bench.annotate({folder}, {model})) {
      for (size_t frame = kFramesEach / 2; const Still& still : videos.at(video)) {
        errors.push_back(std::abs(result.annotations.signal("yaw")[frame] - still.yaw));
        frame += kFramesEach;
      }
    }
  }
  figure("yaw error on pointing04 as video", mean(errors));
  figure("stills without a yaw",
         static_cast<double>(errors.size() - std::ranges::count_if(errors, is_known)));
}

void report_steadiness(const Bench& bench) {
  const fs::path turns = bench.work / "turns";
  for (const std::string person : {"001", "031", "104", "141"}) {
    if (fs::exists(turns / (person + ".mp4"))) continue;
    SyntheticSigner(bench.data / "london" / (person + "_neutral.jpg"))
        .film(turns / (person + ".mp4"), 4, [](float time) {
          return Act{.head = {30 * std::sin(time * std::numbers::pi_v<float> / 2), 0, 0}};
        });
  }
  const auto turned = bench.annotate({turns});
  for (const char* angle : {"pitch", "roll"}) {
    Series leaks;
    for (const auto& [file, result] : turned) {
      const auto at = [&](size_t frame) { return result.annotations.signal(angle)[frame]; };
      for (const size_t farthest : {30, 90}) leaks.push_back(std::abs(at(farthest) - at(60)));
    }
    figure(fmt::format("{} from a turn of 30 degrees", angle), mean(leaks));
  }

  const fs::path hands = bench.work / "hands";
  for (int person = 2; person < 180; person += 3) {
    const fs::path clip = bench.data / fmt::format("signers/p{:03}/01.mp4", person);
    if (fs::exists(clip) && !fs::exists(hands / fmt::format("{}-stays.mp4", person)))
      film_with_hands(clip, hands, person);
  }
  const auto results = bench.annotate({hands});
  for (const std::string hand : {"sweeps", "stays"}) {
    Series worst;
    for (const auto& [file, result] : results) {
      const std::string name = utf8(file.stem());
      if (!name.ends_with(hand)) continue;
      const fs::path plain = hands / (name.substr(0, name.find('-')) + "-none.mp4");
      worst.push_back(worst_difference(result.annotations, results.at(plain).annotations));
    }
    fmt::print("{} clips with a hand that {}\n", worst.size(), hand);
    figure(fmt::format("worst error from a hand that {}", hand), mean(worst));
  }
}

void report_chin_lifts(const Bench& bench) {
  const auto results = bench.annotate({bench.data / "krsl"});
  Confusion frames;
  for (const auto& [clip, labels] : read_clip_labels(bench.data / "krsl/labels.csv")) {
    const SignerAnnotations& result = results.at(clip);
    for (size_t frame = 0; frame < result.timeline.size(); ++frame) {
      const Milliseconds time = result.timeline.start(frame);
      const bool lifted = std::ranges::any_of(labels, [&](const Event& label) {
        return label.value == "chin_up" && label.span.contains(time);
      });
      const Event* found = result.annotations.tier("head_pitch").at(time);
      frames.add(lifted ? "up" : "", found != nullptr && found->value == "up" ? "up" : "");
    }
  }
  figure("head_pitch up MCC on krsl", frames.mcc());
}

}  // namespace facetier
