#include "core/profile/observation.h"

#include "core/face/landmark_kinds.h"
#include "core/profile/head_trust.h"
#include "core/profile/lip_evidence.h"
#include "core/profile/obstacles.h"
#include "core/timeline/repeats.h"

namespace facetier {

bool Observation::has_hand(size_t frame) const {
  return std::ranges::any_of(sights,
                             [&](const auto& sight) { return sight[frame] == Sight::kHidden; });
}

Observation observe(const Track& track, const Person& person, const Measuring& measuring) {
  Observation seen = observe(track.info(), measuring.of(track, person), measuring);
  seen.lips = LipEvidence::gather(track, person, seen.sight(FacePart::kMouth));
  return seen;
}

Observation observe(const TrackInfo& track, MeasureSeries series, const Measuring& measuring) {
  Observation seen =
      observe(std::string(landmark_kind(track.tracker)), Timeline(track.times, track.unread),
              std::move(series), measuring.measures);
  seen.mirrored = measuring.mirrored;
  seen.pitch_response = measuring.pose.pitch_response();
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
  std::vector<Series*> of_head;
  for (const FaceMeasure& measure : measures) {
    if (!measure.part) continue;
    Series& values = seen.measures[measure.name];
    values =
        combine([](float value, Sight sight) { return sight == Sight::kClear ? value : kUnknown; },
                values, seen.sight(*measure.part));
    if (measure.part == FacePart::kHead) of_head.push_back(&values);
    if (measure.name != kHeadX && measure.name != kHeadY && measure.name != kEyeSpan)
      seen.normed.push_back(measure.name);
  }
  steady(seen.timeline, trust_in_head(seen.timeline, seen.measures), of_head);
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
