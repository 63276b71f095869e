#include "core/profile/observation.h"

#include "core/face/landmark_kinds.h"
#include "core/profile/lip_evidence.h"
#include "core/profile/obstacles.h"
#include "core/timeline/repeats.h"

namespace facetier {
namespace {

/// How much more a series changes on entering a frame than it does just before and after.
float jump_into(const Series& series, size_t frame) {
  if (frame < 2 || frame + 1 >= series.size()) return kUnknown;
  const auto step = [&](size_t into) { return series[into] - series[into - 1]; };
  return step(frame) - median(std::array{step(frame - 1), step(frame), step(frame + 1)});
}

/// A hand pulls the whole mesh a little aside for as long as it stays. The jumps as it comes and
/// goes show how far, and that is taken out. Smooth movement of the head has no such jumps.
void remove_pull_of_hands(const Observation& seen, Series& series) {
  const auto covered = [&](size_t frame) {
    return seen.sight(FacePart::kHead)[frame] == Sight::kClear && seen.has_hand(frame);
  };
  for (const FrameRange run : seen.timeline.runs(covered)) {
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

}  // namespace

bool Observation::has_hand(size_t frame) const {
  return std::ranges::any_of(sights,
                             [&](const auto& sight) { return sight[frame] == Sight::kHidden; });
}

Observation observe(const Track& track, const Person& person, const Measuring& measuring) {
  const TrackInfo& info = track.info();
  Observation seen =
      observe(std::string(landmark_kind(info.tracker)), Timeline(info.times, info.unread),
              measuring.of(track, person), measuring.measures);
  seen.mirrored = measuring.mirrored;
  seen.lips = LipEvidence::gather(track, person, seen.sight(FacePart::kMouth));
  return seen;
}

Observation observe(std::string tracker, Timeline timeline, MeasureSeries series,
                    std::span<const FaceMeasure> measures) {
  // The classic tracker finds how high the brows are, but not where they end.
  if (tracker == kClassicKind) std::ranges::fill(series[kBrowGap], kUnknown);
  Observation seen{std::move(tracker), std::move(timeline), std::move(series)};
  seen.obstacles = find_obstacles(seen.timeline, seen.measures);
  for (size_t part = 0; part < kFacePartCount; ++part) {
    // The head's tiers have no `hidden`: a pose that a hand has spoilt is unknown.
    const Sight covered =
        static_cast<FacePart>(part) == FacePart::kHead ? Sight::kUnknown : Sight::kHidden;
    for (const Obstacle obstacle : seen.obstacles[part]) {
      seen.sights[part].push_back(obstacle == Obstacle::kNone   ? Sight::kClear
                                  : obstacle == Obstacle::kHand ? covered
                                                                : Sight::kUnknown);
    }
  }
  for (const FaceMeasure& measure : measures) {
    if (!measure.part) continue;
    Series& values = seen.measures[measure.name];
    values =
        combine([](float value, Sight sight) { return sight == Sight::kClear ? value : kUnknown; },
                values, seen.sight(*measure.part));
    if (measure.part == FacePart::kHead) remove_pull_of_hands(seen, values);
    if (measure.name != kHeadX && measure.name != kHeadY && measure.name != kEyeSpan)
      seen.normed.push_back(measure.name);
  }
  // A frozen stretch is unknown already, and says nothing of the rate.
  seen.timeline.set_share_repeated(share_repeated(
      seen.timeline,
      combine([](float change, float yaw) { return is_known(yaw) ? change : kUnknown; },
              seen.measures[kPictureChange], seen.measures[kYaw])));
  return seen;
}

Series steady_eye_span(const Timeline& timeline, const MeasureSeries& measures) {
  return blur(timeline, measures[kEyeSpan], 300);
}

}  // namespace facetier
