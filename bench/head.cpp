// Head pose against labels and against known movements, and its leak into the brows.

#include <fmt/format.h>

#include <Eigen/Dense>
#include <numbers>

#include "bench/bench.h"
#include "commands/train/pose.h"
#include "formats/tables/table_reader.h"
#include "tests/support/synthetic_signer.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

constexpr float kTurn = 2 * std::numbers::pi_v<float>;
/// In % of the eye span: the mean height of frames labelled raised, above those labelled neutral.
constexpr float kTypicalRaise = 4.5F;

struct Oscillation {
  float HeadAngles::* axis;
  float range;
  float hertz;
};

/// The shift, in milliseconds, of the best sine of the known frequency.
float lag(const SignerAnnotations& result, const Series& angle, float hertz, TimeSpan span) {
  Eigen::Vector2f phase = Eigen::Vector2f::Zero();
  const FrameRange frames = result.timeline.frames(span);
  const float centre = mean(std::span(angle).subspan(frames.begin, frames.size()));
  for (size_t i = frames.begin; i < frames.end; ++i) {
    const float now =
        kTurn * hertz * static_cast<float>(result.timeline.start(i) - span.start) / 1000;
    phase += (angle[i] - centre) * Eigen::Vector2f(std::sin(now), -std::cos(now));
  }
  return 1000 * std::atan2(phase.y(), phase.x()) / (kTurn * hertz);
}

void report_oscillations(const Bench& bench, const char* name, float HeadAngles::* axis,
                         const char* movement) {
  constexpr TimeSpan kMoving{500, 2500};
  const fs::path folder = bench.work / (std::string("synthetic-") + name);
  std::map<fs::path, Oscillation> truths;
  for (const char* person : {"001", "031", "104", "141"}) {
    const SyntheticSigner signer(bench.data / "london" / (std::string(person) + "_neutral.jpg"));
    for (const auto& [range, hertz] : {std::pair(3.F, 1.F), {3, 4}, {8, 2}, {20, 1}, {20, 4}}) {
      const fs::path file = folder / fmt::format("{}-{}-{}.mp4", person, range, hertz);
      truths[file] = {axis, range, hertz};
      if (fs::exists(file)) continue;
      signer.film(file, 3, [&](float time) {
        Act act;
        act.head.*axis = range / 2 * wave(time, 0.5F, 2.5F, hertz);
        return act;
      });
    }
  }

  Series ranges;
  Series speeds;
  Series lags;
  for (const auto& [file, result] : bench.annotate({folder})) {
    const Oscillation& truth = truths.at(file);
    lags.push_back(std::abs(lag(result, result.annotations.signal(name), truth.hertz, kMoving)));
    const Event* event = result.annotations.tier("head_move").at(1500);
    if (event == nullptr || event->value != movement) continue;
    const std::map measures(event->measures.begin(), event->measures.end());
    ranges.push_back(static_cast<float>(measures.at("range")) / truth.range);
    speeds.push_back(static_cast<float>(measures.at("peak_velocity")) /
                     (truth.range / 2 * kTurn * truth.hertz));
  }
  fmt::print("{}: range x{:.2f} to {:.2f}, peak velocity x{:.2f} to {:.2f}\n", movement,
             quantile(ranges, 0), quantile(ranges, 1), quantile(speeds, 0), quantile(speeds, 1));
  figure(fmt::format("{} found", movement), 1.0 * ranges.size() / truths.size());
  figure(fmt::format("{} range ratio", movement), median(ranges));
  figure(fmt::format("{} peak velocity ratio", movement), median(speeds));
  figure(fmt::format("{} greatest lag", movement), quantile(lags, 1));
}

void report_angles(std::string_view recipe, const TrainPoseSummary& summary) {
  fmt::print("{}", summary.text());
  for (const PoseTableScore& score : summary.tables) {
    const std::string name =
        fmt::format("{} on {}", recipe, utf8(score.table.parent_path().stem()));
    figure(name + " without a face", static_cast<double>(score.without_face));
    for (const auto& [axis, angle] :
         {std::pair("yaw", score.yaw), {"pitch", score.pitch}, {"roll", score.roll}}) {
      if (angle.count == 0) continue;
      figure(fmt::format("{} {} error", name, axis), angle.mean_error);
      figure(fmt::format("{} {} correlation", name, axis), angle.correlation);
    }
  }
}

struct Still {
  Camera camera;
  /// Yaw and pitch in tens of degrees, and 1.
  Eigen::Vector3f pose;
};

/// The slopes of one person's brow height over labelled yaw and pitch, with their stills pooled.
Eigen::Vector2f brow_slopes(const Bench& bench, const std::vector<Still>& stills) {
  std::vector<Signer> signers(stills.size());
  const TrackStore store(bench.analyser.tracker(), {});
  run_jobs(std::vector<double>(stills.size(), 1), ignore_progress, [&](const JobContext& job) {
    const Bundle bundle{.cameras = {stills[job.index].camera}};
    signers[job.index] =
        find_signers(bundle, std::array{store.get(bundle, bundle.cameras[0], job)})[0];
    analyse(signers[job.index], bench.analyser, {Depth::kObservation});
  });
  ProfilePool pool;
  for (const Signer& signer : signers) pool.add(signer);
  const SignerProfile profile = pool.build();

  Eigen::Matrix3f normal = Eigen::Matrix3f::Zero();
  Eigen::Vector3f moments = Eigen::Vector3f::Zero();
  for (size_t i = 0; i < stills.size(); ++i) {
    analyse(signers[i], bench.analyser, {Depth::kSignals, &profile});
    const float height = signers[i].annotations.signal("brow_height")[0];
    if (!is_known(height)) continue;
    normal += stills[i].pose * stills[i].pose.transpose();
    moments += height * stills[i].pose;
  }
  return (normal.inverse() * moments).head<2>();
}

}  // namespace

TrainPoseOptions standard_pose_training(const Bench& bench) {
  return {.tables = {bench.data / "genki/labels.csv"},
          .yaw_only_tables = {bench.data / "pointing04/labels.csv"},
          .most_yaw = 45,
          .most_pitch = 42,
          .training = {.geometric_zero = true},
          .tracker = bench.tracker};
}

void report_pose(const Bench& bench) {
  const fs::path pointing = bench.data / "pointing04/labels.csv";
  report_angles("standard", train_pose(standard_pose_training(bench)));
  report_angles("all points", train_pose({.tables = {pointing},
                                          .most_yaw = 45,
                                          .most_pitch = 30,
                                          .training = {.all_points = true},
                                          .tracker = bench.tracker}));
}

void report_synthetic_turns(const Bench& bench) {
  report_oscillations(bench, "yaw", &HeadAngles::yaw, "shake");
  report_oscillations(bench, "pitch", &HeadAngles::pitch, "nodding");
  report_oscillations(bench, "roll", &HeadAngles::roll, "tilting");
}

void report_brow_drift(const Bench& bench) {
  std::map<std::string, std::vector<Still>> people;
  for (TableReader table(bench.data / "pointing04/labels.csv", {"image"}); table.next_row();) {
    const Eigen::Vector3f pose(table.number(table.column("yaw")) / 10,
                               table.number(table.column("pitch")) / 10, 1);
    const fs::path image = table.path(table.column("image"));
    if (std::abs(pose[0]) > 3 || std::abs(pose[1]) > 1.5F) continue;
    people[table.text(table.column("person"))].push_back(
        {{.file = image, .output_base = bench.work / "stills" / image.stem()}, pose});
  }
  std::array<Series, 2> drifts;
  for (const auto& [person, stills] : people) {
    const Eigen::Vector2f slopes = brow_slopes(bench, stills);
    for (const int axis : {0, 1})
      drifts[axis].push_back(100 * std::abs(slopes[axis]) / kTypicalRaise);
  }
  for (const int axis : {0, 1}) {
    const char* name = axis == 0 ? "yaw" : "pitch";
    figure(fmt::format("mean % of a raise per 10 degrees of {}", name), mean(drifts[axis]));
    figure(fmt::format("most % of a raise per 10 degrees of {}", name), quantile(drifts[axis], 1));
  }
}

}  // namespace facetier
