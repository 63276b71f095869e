#include "core/profile/obstacles.h"

#include "core/timeline/repeats.h"
#include "core/timeline/states.h"

namespace facetier {
namespace {

struct Limits {
  Measure cover;
  /// In pixels.
  float least_eye_span;
  float most_yaw;
  float most_pitch;
  /// The share of the part that a hand may cover.
  float most_cover;
};

constexpr std::array<Limits, 5> kLimits{{
    {kCoverHead, 8, 80, 60, 0.36F},
    {kCoverBrows, 14, 55, 45, 0.34F},
    {kCoverRightEye, 14, 55, 45, 0.40F},
    {kCoverLeftEye, 14, 55, 45, 0.40F},
    {kCoverMouth, 12, 60, 45, 0.22F},
}};

constexpr float kCoverSoftness = 0.05F;
constexpr Milliseconds kCoverSwitchCost = 40;

void mark(std::vector<Obstacle>& obstacles, FrameRange frames, Obstacle obstacle) {
  std::ranges::replace(std::span(obstacles).subspan(frames.begin, frames.size()), Obstacle::kNone,
                       obstacle);
}

/// A head that is turned far looks a little like a hand before a face, so a faint hand proves
/// nothing there.
bool is_only_turned(const MeasureSeries& measures, const Series& cover, FrameRange frames) {
  constexpr float kSteepYaw = 42;
  constexpr float kSteepPitch = 33;
  constexpr float kPlainHand = 0.75F;
  const Series& yaw = measures[kYaw];
  const Series& pitch = measures[kPitch];
  bool steep = false;
  for (size_t i = frames.begin; i < frames.end; ++i) {
    const bool turned = std::abs(yaw[i]) > kSteepYaw || std::abs(pitch[i]) > kSteepPitch;
    if (!turned && cover[i] > kPlainHand) return false;
    steep |= turned;
  }
  return steep;
}

std::vector<Obstacle> judge(const Limits& limits, const Timeline& timeline,
                            const MeasureSeries& measures, const Series& span,
                            std::span<const FrameRange> frozen) {
  const Series& cover = measures[limits.cover];
  const Series& yaw = measures[kYaw];
  const Series& pitch = measures[kPitch];
  std::vector<Obstacle> obstacles(timeline.size(), Obstacle::kNone);
  for (const FrameRange run : frozen) mark(obstacles, run, Obstacle::kFrozen);
  for (size_t i = 0; i < obstacles.size(); ++i) {
    if (!is_known(span[i])) obstacles[i] = Obstacle::kNoFace;
    else if (span[i] < limits.least_eye_span) obstacles[i] = Obstacle::kTooSmall;
    else if (!is_known(cover[i])) obstacles[i] = Obstacle::kOutside;
    else if (!(std::abs(yaw[i]) <= limits.most_yaw && std::abs(pitch[i]) <= limits.most_pitch))
      obstacles[i] = Obstacle::kTurned;
  }

  const float usual = usual_cover(cover);
  const auto covered = beyond_threshold(cover, usual + limits.most_cover, kCoverSoftness);
  for (const StateRun& run : decode_states(timeline, covered, kCoverSwitchCost)) {
    mark(obstacles, run.frames,
         is_only_turned(measures, cover, run.frames) ? Obstacle::kTurned : Obstacle::kHand);
  }
  return obstacles;
}

/// A slow sway in clean footage hardly changes one frame from the next, but it adds up.
bool sways(const MeasureSeries& measures, FrameRange frames) {
  constexpr float kMostDegrees = 1;
  constexpr float kMostEyeSpans = 0.015F;
  const auto part = [&](Measure name) {
    return std::span(measures[name]).subspan(frames.begin, frames.size());
  };
  const auto range = [&](Measure name) {
    return quantile(part(name), 0.9F) - quantile(part(name), 0.1F);
  };
  return range(kRoll) > kMostDegrees ||
         std::max(range(kHeadX), range(kHeadY)) > kMostEyeSpans * median(part(kEyeSpan));
}

/// Glasses stay on for a while, and a lowered head's shadow does not.
std::vector<StateRun> behind_dark_glasses(const Timeline& timeline, const Series& shade) {
  constexpr float kDarkGlasses = 1.05F;
  constexpr Milliseconds kSwitchCost = 1500;
  return decode_states(timeline, beyond_threshold(shade, kDarkGlasses, 0.1F), kSwitchCost);
}

}  // namespace

float usual_cover(const Series& cover) {
  // Beards, glasses and poor light all look a little like a hand, but never more than this.
  constexpr float kMostUsualCover = 0.12F;
  return std::min(quantile(cover, 0.4F), kMostUsualCover);
}

std::array<std::vector<Obstacle>, kFacePartCount> find_obstacles(const Timeline& timeline,
                                                                 const MeasureSeries& measures) {
  const Series span = steady_eye_span(timeline, measures);
  std::vector<FrameRange> frozen = frozen_runs(timeline, measures[kPictureChange]);
  std::erase_if(frozen, [&](FrameRange run) { return sways(measures, run); });
  std::array<std::vector<Obstacle>, kFacePartCount> all;
  auto& [head, brows, right_eye, left_eye, mouth, eyes] = all;
  for (size_t part = 0; part < kLimits.size(); ++part) {
    all[part] = judge(kLimits[part], timeline, measures, span, frozen);
    // Every part is measured in the head's frame, so none is clear without the head.
    std::ranges::transform(all[part], head, all[part].begin(), [](Obstacle own, Obstacle whole) {
      if (own != Obstacle::kNone || whole == Obstacle::kNone) return own;
      return whole == Obstacle::kHand ? Obstacle::kNoFace : whole;
    });
  }
  for (const StateRun& run : behind_dark_glasses(timeline, measures[kEyeShade])) {
    mark(right_eye, run.frames, Obstacle::kDarkGlasses);
    mark(left_eye, run.frames, Obstacle::kDarkGlasses);
  }
  eyes.resize(timeline.size());
  std::ranges::transform(right_eye, left_eye, eyes.begin(),
                         [](Obstacle right, Obstacle left) { return std::min(right, left); });
  return all;
}

}  // namespace facetier
