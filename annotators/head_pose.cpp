#include "core/annotation/annotator.h"
#include "core/annotation/tier_building.h"

namespace facetier {
namespace {

/// Keeps 97% of a shake at four cycles a second.
constexpr Milliseconds kSmoothing = 85;
/// A held position shows through a shake or a nod on top of it.
constexpr Milliseconds kHoldBlur = 250;

struct Axis {
  Measure measure;
  const char* signal;
};
constexpr std::array<Axis, 3> kAxes{{{kYaw, "yaw"}, {kPitch, "pitch"}, {kRoll, "roll"}}};

AnnotatorInfo declare() {
  const auto held = [](std::string id, std::string description, LabelInfo above, LabelInfo below) {
    return TierInfo{.id = std::move(id),
                    .description = std::move(description),
                    .labels = {std::move(above), std::move(below)},
                    .facial = false,
                    .measures = held_measures()};
  };
  return {
      .id = "head_pose",
      .description = "The head's angles and position, and the positions that it holds",
      .signals = {{"confidence", "0 to 1", "How sure the tracker is of the face", 0, 1, true},
                  {"yaw", "degrees", "Turn; positive toward the signer's left", -45, 45, true},
                  {"pitch", "degrees", "Positive up", -30, 30, true},
                  {"roll", "degrees", "Tilt; positive toward the signer's left shoulder", -30, 30,
                   true},
                  {"head_x", "eye spans", "From the usual place, toward the signer's left", -2, 2},
                  {"head_y", "eye spans", "From the usual place, upward", -2, 2},
                  {"head_size", "%", "Change of size in the picture; positive when nearer", -20,
                   20}},
      .tiers = {held("head_yaw", "A held turn, against the signer's rest pose",
                     {"left", "Turned to the signer's left"},
                     {"right", "Turned to the signer's right"}),
                held("head_pitch", "Held up or down, against the signer's rest pose",
                     {"up", "Chin raised"}, {"down", "Chin lowered"}),
                held("head_roll", "A held tilt, against the signer's rest pose",
                     {"left", "Tilted to the signer's left"},
                     {"right", "Tilted to the signer's right"})},
      .parameters = {{"yaw", "degrees", "The least turn that counts", 12, 1, 60},
                     {"pitch", "degrees", "The least pitch that counts", 9, 1, 45},
                     {"roll", "degrees", "The least tilt that counts", 8, 1, 45},
                     {"min_ms", "ms", "The shortest hold", 300, 0, 5000}},
      .measures = {"confidence", "yaw", "pitch", "roll", "head_x", "head_y", "eye_span"}};
}

class HeadPose final : public Annotator {
 public:
  HeadPose() : Annotator(declare()) {}

  void add_signals(const Recording& recording, const Parameters& /*parameters*/,
                   Annotations& annotations) const override {
    const MeasureSeries& measures = recording.seen.measures;
    const auto smoothed = [&](Measure m) {
      return smooth(recording.timeline(), measures[m], kSmoothing);
    };
    annotations.signals["confidence"] = measures[kConfidence];
    for (const auto [measure, signal] : kAxes) annotations.signals[signal] = smoothed(measure);

    const float span = median(measures[kEyeSpan]);
    const auto from_usual = [&](Measure measure, float scale) {
      const float usual = median(measures[measure]);
      return combine([&](float value) { return scale * (value - usual) / span; },
                     smoothed(measure));
    };
    annotations.signals["head_x"] = from_usual(kHeadX, 1);
    annotations.signals["head_y"] = from_usual(kHeadY, -1);
    annotations.signals["head_size"] = from_usual(kEyeSpan, 100);
  }

  void add_tiers(const Recording& recording, const Parameters& parameters,
                 Annotations& annotations) const override {
    const Timeline& timeline = recording.timeline();
    const Milliseconds shortest = parameters.time("min_ms");
    for (size_t i = 0; i < kAxes.size(); ++i) {
      const auto [measure, signal] = kAxes[i];
      const TierInfo& tier = info().tiers[i];
      const Series from_rest = combine(std::minus{}, annotations.signal(signal),
                                       recording.profile.rest_angle(recording.seen, measure));
      const float threshold = parameters[signal];
      const auto runs = decode_states(
          timeline,
          beyond_threshold(blur(timeline, from_rest, kHoldBlur), threshold, threshold / 8),
          shortest);
      annotations.tiers.push_back(
          complete_tier(tier.id, held_events(timeline, runs, tier.labels, shortest, from_rest),
                        timeline, recording.seen.sight(FacePart::kHead)));
    }
  }
};

}  // namespace

AnnotatorPtr make_head_pose() { return std::make_shared<HeadPose>(); }

}  // namespace facetier
