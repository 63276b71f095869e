#include "core/annotation/annotator.h"
#include "core/profile/head_angles.h"

namespace facetier {
namespace {

/// For the head's place and size.
constexpr Milliseconds kSmoothing = 85;

AnnotatorInfo declare() {
  return {
      .id = "head_signals",
      .description = "The head's angles, and its place in the picture",
      .signals = {{"confidence", "0 to 1", "How sure the tracker is of the face", 0, 1, true},
                  {"yaw", "degrees", "Turn; positive toward the signer's left", -45, 45, true},
                  {"pitch", "degrees", "Positive up", -30, 30, true},
                  {"roll", "degrees", "Tilt; positive toward the signer's left shoulder", -30, 30,
                   true},
                  {"yaw_from_rest", "degrees", "Turn from the signer's rest pose", -45, 45},
                  {"pitch_from_rest", "degrees", "Pitch from the signer's rest pose", -30, 30},
                  {"roll_from_rest", "degrees", "Tilt from the signer's rest pose", -30, 30},
                  {"head_x", "eye spans", "From the usual place, toward the signer's left", -2, 2},
                  {"head_y", "eye spans", "From the usual place, upward", -2, 2},
                  {"head_size", "%", "Change of size in the picture; positive when nearer", -20,
                   20}},
      .measures = {"confidence", "yaw", "pitch", "roll", "head_x", "head_y", "eye_span"}};
}

class HeadSignals final : public Annotator {
 public:
  HeadSignals() : Annotator(declare()) {}

  void add_signals(const Recording& recording, const Parameters& /*parameters*/,
                   Annotations& annotations) const override {
    const MeasureSeries& measures = recording.seen.measures;
    const auto smoothed = [&](Measure m) {
      return smooth(recording.timeline(), measures[m], kSmoothing);
    };
    annotations.signals["confidence"] = measures[kConfidence];
    const AngleSeries angles = head_angles(recording.seen);
    const AngleSeries own = angles_from_rest(recording.seen, recording.profile, angles);
    for (size_t axis = 0; const std::string name : {"yaw", "pitch", "roll"}) {
      annotations.signals[name] = angles[axis];
      annotations.signals[name + "_from_rest"] = own[axis++];
    }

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
};

}  // namespace

AnnotatorPtr make_head_signals() { return std::make_shared<HeadSignals>(); }

}  // namespace facetier
