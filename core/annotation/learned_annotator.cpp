#include "core/annotation/learned_annotator.h"

#include "core/annotation/classified_tier.h"
#include "core/annotation/tier_building.h"

namespace facetier {
namespace {

AnnotatorInfo declare(const StateModel& model) {
  TierInfo tier{
      .id = model.tier, .description = "Learnt from examples", .measures = held_measures()};
  for (const std::string& label : model.labels) tier.labels.push_back({label, ""});
  return {.id = "learned_" + model.tier,
          .description = "The tier " + model.tier + ", by a trained model",
          .needs = model.features,
          .tiers = {std::move(tier)},
          .parameters = classifier_parameters(120)};
}

class LearnedAnnotator final : public Annotator {
 public:
  explicit LearnedAnnotator(const StateModel& model) : Annotator(declare(model)) {}

  void add_tiers(const Recording& recording, const Parameters& parameters,
                 Annotations& annotations) const override {
    const Series& leading = annotations.signal(info().needs.front());
    // Where its signals are missing, the tier is hidden if a hand is before the face.
    std::vector<Sight> sight(leading.size(), Sight::kClear);
    for (size_t frame = 0; frame < sight.size(); ++frame) {
      const auto missing = [&](const std::string& id) {
        return !is_known(annotations.signal(id)[frame]);
      };
      if (recording.seen.has_hand(frame) && std::ranges::any_of(info().needs, missing)) {
        sight[frame] = Sight::kHidden;
      }
    }
    annotations.tiers.push_back(classified_tier(info().tiers[0].id, recording, parameters,
                                                annotations, sight, leading, median(leading)));
  }
};

}  // namespace

AnnotatorPtr make_learned_annotator(const StateModel& model) {
  return std::make_shared<LearnedAnnotator>(model);
}

}  // namespace facetier
