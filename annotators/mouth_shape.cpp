#include <fmt/format.h>

#include "core/annotation/classified_tier.h"
#include "core/annotation/tier_building.h"
#include "core/profile/lip_parameters.h"

namespace facetier {
namespace {

constexpr std::array kShapeModes{"parts the lips", "widens the mouth", "thickens the lips",
                                 "lifts the corners"};
constexpr std::array kAppearanceModes{
    "brightens the gap, as teeth do", "darkens the middle of the lips",
    "reddens the gap, as the tongue does", "brightens the upper lip against the lower"};

std::string signal_id(std::string_view kind, size_t mode) {
  return fmt::format("lip_{}_{}", kind, mode + 1);
}

AnnotatorInfo declare() {
  AnnotatorInfo info{
      .id = "mouth_shape",
      .description = "The parameters of the signer's lip model, and the shape of the lips",
      .needs = {"mouth_width"},
      .tiers = {{.id = "mouth_shape",
                 .description =
                     "The lips rounded or spread; other shapes are not told from neutral",
                 .labels = {{"rounded", "Rounded or pushed forward"},
                            {"spread", "Drawn out to the sides"}},
                 .measures = held_measures(),
                 .features = {"mouth_width", "mouth_opening", "lip_thickness", "lip_shadow",
                              "mouth_corners", "lip_shape_1", "lip_shape_2", "lip_shape_3",
                              "lip_appearance_1", "lip_appearance_2"}}},
      .parameters = classifier_parameters(40)};
  const auto add = [&](std::string_view kind, const auto& modes, bool from_pixels) {
    for (size_t mode = 0; mode < modes.size(); ++mode) {
      info.signals.push_back({signal_id(kind, mode), "standard deviations",
                              fmt::format("The signer's {} mode that most {}", kind, modes[mode]),
                              -Modes::kLimit, Modes::kLimit, false, from_pixels});
    }
  };
  add("shape", kShapeModes, false);
  add("appearance", kAppearanceModes, true);
  return info;
}

class MouthShape final : public Annotator {
 public:
  MouthShape() : Annotator(declare()) {}

  void add_signals(const Recording& recording, const Parameters& /*parameters*/,
                   Annotations& annotations) const override {
    LipParameters lips(recording.profile.lips.get(), recording.track, recording.person,
                       recording.seen, kShapeModes.size(), kAppearanceModes.size());
    const auto add = [&](std::string_view kind, std::vector<Series>& modes) {
      for (size_t mode = 0; mode < modes.size(); ++mode)
        annotations.signals[signal_id(kind, mode)] = std::move(modes[mode]);
    };
    add("shape", lips.shape);
    add("appearance", lips.appearance);
  }

  void add_tiers(const Recording& recording, const Parameters& parameters,
                 Annotations& annotations) const override {
    annotations.tiers.push_back(classified_tier("mouth_shape", recording, parameters, annotations,
                                                recording.seen.sight(FacePart::kMouth),
                                                annotations.signal("mouth_width"), 1));
  }
};

}  // namespace

AnnotatorPtr make_mouth_shape() { return std::make_shared<MouthShape>(); }

}  // namespace facetier
