#include "core/profile/observation.h"

#include "core/face/landmark_kinds.h"
#include "core/profile/lip_evidence.h"
#include "core/timeline/states.h"

namespace facetier {
namespace {

struct Limits {
  /// In pixels.
  float least_eye_span;
  float most_yaw;
  float most_pitch;
  /// The cover, above the face's usual reading, that hides the part.
  float most_cover;
};

constexpr std::array<Limits, kFaceParts.size()> kLimits{{
    {8, 80, 60, 0.36F},   // head
    {14, 55, 45, 0.34F},  // brows
    {14, 55, 45, 0.40F},  // right eye
    {14, 55, 45, 0.40F},  // left eye
    {12, 60, 45, 0.22F},  // mouth
}};

/// Beards, glasses and poor light all look a little like a hand, but never more than this.
constexpr float kMostUsualCover = 0.12F;
constexpr float kCoverSoftness = 0.05F;
constexpr Milliseconds kCoverSwitchCost = 40;

std::vector<Sight> judge(FacePart part, const Timeline& timeline, const MeasureSeries& measures,
                         const Series& span) {
  const Limits& limits = kLimits[static_cast<size_t>(part)];
  const Series& cover = measures[cover_of(part)];

  std::vector<Sight> sight(timeline.size());
  for (size_t i = 0; i < sight.size(); ++i) {
    const bool readable = is_known(cover[i]) && span[i] >= limits.least_eye_span &&
                          std::abs(measures[kYaw][i]) <= limits.most_yaw &&
                          std::abs(measures[kPitch][i]) <= limits.most_pitch;
    sight[i] = readable ? Sight::kClear : Sight::kUnknown;
  }

  const float usual = std::min(quantile(cover, 0.4F), kMostUsualCover);
  const auto covered = beyond_threshold(cover, usual + limits.most_cover, kCoverSoftness);
  // The head's tiers have no `hidden`: a pose that a hand has spoilt is unknown.
  const Sight spoilt = part == FacePart::kHead ? Sight::kUnknown : Sight::kHidden;
  for (const StateRun& run : decode_states(timeline, covered, kCoverSwitchCost)) {
    std::ranges::replace(std::span(sight).subspan(run.frames.begin, run.frames.size()),
                         Sight::kClear, spoilt);
  }
  return sight;
}

/// How much more a series changes on entering a frame than it does just before and after.
float jump_into(const Series& series, size_t frame) {
  if (frame < 2 || frame + 1 >= series.size()) return kUnknown;
  const auto step = [&](size_t into) { return series[into] - series[into - 1]; };
  return step(frame) - median(std::array{step(frame - 1), step(frame), step(frame + 1)});
}

/// A hand pulls the whole mesh a little aside for as long as it stays. The jumps as it comes and
/// goes show how far, and that is taken out. Smooth movement of the head has no such jumps.
void remove_pull_of_hands(Observation& seen) {
  const auto covered = [&](size_t frame) {
    return seen.sight(FacePart::kHead)[frame] == Sight::kClear && seen.has_hand(frame);
  };
  for (const FrameRange run : seen.timeline.runs(covered)) {
    for (Series& series : std::span(seen.measures).subspan(kYaw, kEyeSpan - kYaw + 1)) {
      const float coming = jump_into(series, run.begin);
      const float going = -jump_into(series, run.end);
      if (!is_known(coming) && !is_known(going)) continue;
      for (size_t frame = run.begin; frame < run.end; ++frame) {
        const float share =
            (static_cast<float>(frame - run.begin) + 0.5F) / static_cast<float>(run.size());
        series[frame] -=
            std::lerp(is_known(coming) ? coming : going, is_known(going) ? going : coming, share);
      }
    }
  }
}

void blank(Observation& seen, const std::vector<Sight>& sight, Measure first, Measure last) {
  for (Series& series : std::span(seen.measures).subspan(first, last - first + 1)) {
    for (size_t i = 0; i < series.size(); ++i) {
      if (sight[i] != Sight::kClear) series[i] = kUnknown;
    }
  }
}

}  // namespace

bool Observation::has_hand(size_t frame) const {
  return std::ranges::any_of(sights,
                             [&](const auto& sight) { return sight[frame] == Sight::kHidden; });
}

std::vector<Sight> Observation::sight_of_eyes() const {
  std::vector<Sight> better(timeline.size());
  std::ranges::transform(sight(FacePart::kRightEye), sight(FacePart::kLeftEye), better.begin(),
                         [](Sight right, Sight left) { return std::min(right, left); });
  return better;
}

Observation observe(const Track& track, const Person& person, const PoseModel& pose,
                    bool mirrored) {
  const TrackInfo& info = track.info();
  Observation seen =
      observe(std::string(landmark_kind(info.tracker)), Timeline(info.times, info.unread),
              measure_person(track, person, pose, mirrored));
  seen.lips = LipEvidence::gather(track, person, seen.sight(FacePart::kMouth));
  return seen;
}

Observation observe(std::string tracker, Timeline timeline, MeasureSeries measures) {
  // The classic tracker finds how high the brows are, but not where they end.
  if (tracker == kClassicKind) std::ranges::fill(measures[kBrowGap], kUnknown);
  Observation seen{std::move(tracker), std::move(timeline), std::move(measures), {}};
  const Series span = steady_eye_span(seen.timeline, seen.measures);
  for (const FacePart part : kFaceParts) {
    seen.sights[static_cast<size_t>(part)] = judge(part, seen.timeline, seen.measures, span);
  }
  // Every part is measured in the head's frame, so none is clear without the head.
  for (std::vector<Sight>& sight : seen.sights) {
    std::ranges::transform(sight, seen.sight(FacePart::kHead), sight.begin(),
                           [](Sight own, Sight head) { return own == Sight::kClear ? head : own; });
  }
  blank(seen, seen.sight(FacePart::kHead), kYaw, kEyeSpan);
  remove_pull_of_hands(seen);
  blank(seen, seen.sight(FacePart::kBrows), kBrowInnerRight, kBrowFurrow);
  blank(seen, seen.sight(FacePart::kRightEye), kEyeOpeningRight, kEyeOpeningRight);
  blank(seen, seen.sight(FacePart::kLeftEye), kEyeOpeningLeft, kEyeOpeningLeft);
  blank(seen, seen.sight_of_eyes(), kLowerLid, kIrisY);
  blank(seen, seen.sight(FacePart::kMouth), kMouthOpening, kLipShadow);
  return seen;
}

Series steady_eye_span(const Timeline& timeline, const MeasureSeries& measures) {
  return blur(timeline, measures[kEyeSpan], 300);
}

}  // namespace facetier
