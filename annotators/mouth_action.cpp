#include "core/annotation/annotator.h"
#include "core/annotation/tier_building.h"

namespace facetier {
namespace {

constexpr Milliseconds kVelocityRadius = 90;
/// Bridges the standstill at each syllable's turning point.
constexpr Milliseconds kActivityRadius = 260;

AnnotatorInfo declare() {
  return {.id = "mouth_action",
          .description = "Stretches in which the mouth moves",
          .needs = {"mouth_opening", "mouth_width"},
          .signals = {{"mouth_activity", "% of eye span a second",
                       "The speed of the lips, averaged over half a second", 0, 150}},
          .tiers = {{.id = "mouth_action",
                     .description = "Mouthing or a mouth gesture; geometry cannot tell which",
                     .labels = {{"moving", "The mouth moves"}},
                     .measures = held_measures()}},
          .parameters = {{"speed", "% of eye span a second", "The least activity", 30, 1, 300},
                         {"min_ms", "ms", "The shortest stretch", 250, 0, 5000}},
          .measures = {"mouth_width"}};
}

class MouthAction final : public Annotator {
 public:
  MouthAction() : Annotator(declare()) {}

  void add_signals(const Recording& recording, const Parameters& /*parameters*/,
                   Annotations& annotations) const override {
    const Timeline& timeline = recording.timeline();
    const float percent_per_width = 100 * recording.neutral(kMouthWidth);
    const Series speed = combine(
        [&](float opening, float width) { return std::hypot(opening, percent_per_width * width); },
        velocity(timeline, annotations.signal("mouth_opening"), kVelocityRadius),
        velocity(timeline, annotations.signal("mouth_width"), kVelocityRadius));
    annotations.signals["mouth_activity"] = blur(timeline, speed, kActivityRadius);
  }

  void add_tiers(const Recording& recording, const Parameters& parameters,
                 Annotations& annotations) const override {
    const Timeline& timeline = recording.timeline();
    const Series& activity = annotations.signal("mouth_activity");
    const Milliseconds shortest = parameters.time("min_ms");
    const auto runs = decode_states(
        timeline, beyond_threshold(activity, parameters["speed"], parameters["speed"] / 6),
        shortest / 2);
    const TierInfo& tier = info().tiers[0];
    annotations.tiers.push_back(
        complete_tier(tier.id, held_events(timeline, runs, tier.labels, shortest, activity),
                      timeline, recording.seen.sight(FacePart::kMouth)));
  }
};

}  // namespace

AnnotatorPtr make_mouth_action() { return std::make_shared<MouthAction>(); }

}  // namespace facetier
