#include "core/annotation/classified_tier.h"
#include "core/annotation/tier_building.h"

namespace facetier {
namespace {

constexpr Milliseconds kSmoothing = 130;

AnnotatorInfo declare() {
  const auto height = [](std::string id, const std::string& part, bool main = false) {
    return SignalInfo{std::move(id), "% of eye span", part + ", above neutral", -6, 10, main};
  };
  return {.id = "brows",
          .description = "The height of the brows, free of head pose",
          .needs = {"pitch"},
          .signals = {height("brow_height", "Both brows", true),
                      height("brow_inner_right", "The inner half of the right brow"),
                      height("brow_inner_left", "The inner half of the left brow"),
                      height("brow_outer_right", "The outer half of the right brow"),
                      height("brow_outer_left", "The outer half of the left brow"),
                      {"brow_gap", "% of eye span", "Between the brows, beyond neutral", -6, 6},
                      {"forehead_lines", "% contrast", "Lines across the forehead, beyond neutral",
                       -2, 10, false, true},
                      {"brow_furrow", "% contrast", "The furrow between the brows, beyond neutral",
                       -2, 10, false, true}},
          .tiers = {{.id = "brows",
                     .description = "The brows, against the signer's neutral face",
                     .labels = {{"raised", "Raised"}, {"lowered", "Lowered or drawn together"}},
                     .measures = held_measures(),
                     .features = {"brow_height", "brow_gap", "forehead_lines", "brow_furrow"}}},
          .parameters = classifier_parameters(120),
          .measures = {"brow_inner_right", "brow_inner_left", "brow_outer_right", "brow_outer_left",
                       "brow_gap", "forehead_lines", "brow_furrow"}};
}

class Brows final : public Annotator {
 public:
  Brows() : Annotator(declare()) {}

  void add_signals(const Recording& recording, const Parameters& /*parameters*/,
                   Annotations& annotations) const override {
    const auto add = [&](const char* id, Measure measure) {
      return &(annotations.signals[id] = recording.percent(measure, kSmoothing));
    };
    const std::array parts{
        add("brow_inner_right", kBrowInnerRight), add("brow_inner_left", kBrowInnerLeft),
        add("brow_outer_right", kBrowOuterRight), add("brow_outer_left", kBrowOuterLeft)};
    const auto mean_of_parts = [&](float scale) {
      return combine([&](auto... heights) { return scale * (heights + ...) / 4; }, *parts[0],
                     *parts[1], *parts[2], *parts[3]);
    };
    const float shift = 100 * recording.profile.brow_shift(recording.seen, mean_of_parts(0.01F));
    for (Series* part : parts) *part = combine([&](float height) { return height - shift; }, *part);
    annotations.signals["brow_height"] = mean_of_parts(1);
    add("brow_gap", kBrowGap);
    add("forehead_lines", kForeheadLines);
    add("brow_furrow", kBrowFurrow);
  }

  void add_tiers(const Recording& recording, const Parameters& parameters,
                 Annotations& annotations) const override {
    annotations.tiers.push_back(classified_tier("brows", recording, parameters, annotations,
                                                recording.seen.sight(FacePart::kBrows),
                                                annotations.signal("brow_height")));
  }
};

}  // namespace

AnnotatorPtr make_brows() { return std::make_shared<Brows>(); }

}  // namespace facetier
