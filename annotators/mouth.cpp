#include "core/annotation/classified_tier.h"
#include "core/annotation/tier_building.h"

namespace facetier {
namespace {

/// Mouthed syllables come at up to six a second.
constexpr Milliseconds kSmoothing = 60;

AnnotatorInfo declare() {
  return {
      .id = "mouth",
      .description = "The opening and width of the mouth",
      .needs = {"eye_opening"},
      .signals = {{"mouth_opening", "% of eye span", "Between the lips; 0 when closed", 0, 35,
                   true},
                  {"mouth_width", "x neutral", "From corner to corner", 0.6F, 1.4F, true},
                  {"lip_thickness", "% of eye span", "Both lips together, beyond neutral", -10, 10},
                  {"mouth_corners", "% of eye span", "The corners, above neutral", -10, 10},
                  {"lip_shadow", "% contrast",
                   "Darkness gathered in the middle of the lips, beyond neutral", -50, 50, false,
                   true}},
      .tiers = {{.id = "mouth_open",
                 .description = "The lips apart",
                 .labels = {{"open", "The lips are apart"}, {"wide", "The jaw has dropped"}},
                 .measures = held_measures(),
                 .features = {"mouth_opening", "lip_thickness"},
                 .neutral_name = "closed"},
                {.id = "mouth_width",
                 .description = "The mouth's width, against the signer's neutral face",
                 .labels = {{"narrow", "Narrowed or pursed"}, {"wide", "Stretched"}},
                 .measures = held_measures(),
                 .features = {"mouth_width", "mouth_opening", "lip_thickness", "mouth_corners",
                              "lip_shadow"},
                 .neutral_name = "relaxed"}},
      .parameters = classifier_parameters(40),
      .measures = {"mouth_opening", "mouth_width", "lip_thickness", "mouth_corners", "lip_shadow"}};
}

class Mouth final : public Annotator {
 public:
  Mouth() : Annotator(declare()) {}

  void add_signals(const Recording& recording, const Parameters& /*parameters*/,
                   Annotations& annotations) const override {
    auto& signals = annotations.signals;
    signals["mouth_opening"] = combine([](float value) { return std::max(value, 0.F); },
                                       recording.percent(kMouthOpening, kSmoothing));
    signals["mouth_width"] = recording.ratio(kMouthWidth, kSmoothing);
    signals["lip_thickness"] = recording.percent(kLipThickness, kSmoothing);
    signals["mouth_corners"] = recording.percent(kMouthCorners, kSmoothing);
    signals["lip_shadow"] = recording.percent(kLipShadow, kSmoothing);
  }

  void add_tiers(const Recording& recording, const Parameters& parameters,
                 Annotations& annotations) const override {
    const auto add = [&](const char* tier, const char* intensity, float rest) {
      annotations.tiers.push_back(classified_tier(tier, recording, parameters, annotations,
                                                  recording.seen.sight(FacePart::kMouth),
                                                  annotations.signal(intensity), rest));
    };
    add("mouth_open", "mouth_opening", 0);
    add("mouth_width", "mouth_width", 1);
  }
};

}  // namespace

AnnotatorPtr make_mouth() { return std::make_shared<Mouth>(); }

}  // namespace facetier
