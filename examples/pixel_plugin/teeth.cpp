// Bared teeth, from the mouth's pixels: facetier annotate VIDEO --plugin teeth.so

#include <opencv2/core.hpp>

#include "core/annotation/plugin.h"
#include "core/annotation/tier_building.h"

namespace {

using namespace facetier;

const Patch kMouth{.region = "mouth", .width = 24, .height = 16, .colour = true};

/// How much less red the palest row between the lips is than the skin around them.
float paleness(const FaceView& face) {
  const cv::Mat mouth = face.pixels(kMouth);
  const cv::Scalar skin = cv::mean(mouth);
  double most = -1;
  for (int row = 4; row < 11; ++row) {
    const cv::Scalar colour = cv::mean(mouth({8, row, 8, 1}));
    most = std::max(most, (colour[1] - colour[0] + skin[0] - skin[1]) / (skin[0] + 1) *
                              std::min(colour[1] / (skin[1] + 1), 1.0));
  }
  return static_cast<float>(most);
}

class Teeth final : public Annotator {
 public:
  Teeth()
      : Annotator({.id = "teeth",
                   .description = "Whether the teeth show",
                   .signals = {{"teeth_shown", "%", "Paleness between the lips", -5, 25, true}},
                   .tiers = {{.id = "teeth",
                              .description = "The teeth",
                              .labels = {{"bared", "In plain view"}},
                              .measures = held_measures()}},
                   .parameters = {{"least", "%", "The least paleness", 6, 1, 50}},
                   .patches = {kMouth},
                   .own_measures = {{"paleness", FacePart::kMouth, paleness}},
                   .vectors = {{"mouth_pixels", "For `train states`", kMouth.values()}}}) {}

  void add_signals(const Recording& recording, const Parameters& /*parameters*/,
                   Annotations& annotations) const override {
    annotations.signals["teeth_shown"] = recording.percent("paleness", 60);
    annotations.vectors["mouth_pixels"] = recording.pixels(kMouth);
  }

  void add_tiers(const Recording& recording, const Parameters& parameters,
                 Annotations& annotations) const override {
    constexpr Milliseconds kShortest = 100;
    const Timeline& timeline = recording.timeline();
    const Series& shown = annotations.signal("teeth_shown");
    auto runs = decode_states(timeline, beyond_threshold(shown, parameters["least"], 1), 50);
    std::erase_if(runs, [](const StateRun& run) { return run.state != 1; });
    auto events = held_events(timeline, runs, info().tiers[0].labels, kShortest, shown);
    annotations.tiers.push_back(
        complete_tier("teeth", std::move(events), timeline, recording.sight_of(kMouth)));
  }
};

}  // namespace

FACETIER_PLUGIN(std::make_shared<Teeth>())
