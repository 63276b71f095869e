// A tier for raised and lowered corners of the mouth: facetier annotate VIDEO --plugin smile.so

#include "core/annotation/plugin.h"
#include "core/annotation/tier_building.h"

namespace {

using namespace facetier;

class Smile final : public Annotator {
 public:
  Smile()
      : Annotator({.id = "smile",
                   .description = "The corners of the mouth",
                   .needs = {"mouth_corners"},
                   .tiers = {{.id = "corners",
                              .description = "The height of the mouth's corners",
                              .labels = {{"up", "Raised"}, {"down", "Lowered"}},
                              .measures = held_measures()}},
                   .parameters = {{"least", "% of eye span", "The least shift", 5, 0.5, 20}}}) {}

  void add_tiers(const Recording& recording, const Parameters& parameters,
                 Annotations& annotations) const override {
    constexpr Milliseconds kSwitchCost = 100;
    constexpr Milliseconds kShortest = 200;
    const Timeline& timeline = recording.timeline();
    const Series& corners = annotations.signal("mouth_corners");
    const auto runs =
        decode_states(timeline, beyond_threshold(corners, parameters["least"], 0.5F), kSwitchCost);
    auto events = held_events(timeline, runs, info().tiers[0].labels, kShortest, corners);
    annotations.tiers.push_back(complete_tier("corners", std::move(events), timeline,
                                              recording.seen.sight(FacePart::kMouth)));
  }
};

}  // namespace

FACETIER_PLUGIN(std::make_shared<Smile>())
