#include "core/annotation/learned_annotator.h"

#include "core/annotation/classified_tier.h"
#include "core/annotation/tier_building.h"

namespace facetier {
namespace {

AnnotatorInfo declare(const StateModel& model, bool replaces) {
  TierInfo tier{
      .id = model.tier, .description = "Learnt from examples", .measures = held_measures()};
  for (const std::string& label : model.labels) tier.labels.push_back({label, ""});
  return {.id = "learned_" + model.tier,
          .description = "The tier " + model.tier + ", by a trained model",
          .needs = model.features,
          .tiers = std::vector(replaces ? 0 : 1, tier),
          .parameters = classifier_parameters(120)};
}

class LearnedAnnotator final : public Annotator {
 public:
  LearnedAnnotator(const StateModel& model, bool replaces)
      : Annotator(declare(model, replaces)), tier_(model.tier) {}

  void add_tiers(const Recording& recording, const Parameters& parameters,
                 Annotations& annotations) const override {
    const Eigen::MatrixXf features = feature_matrix(annotations, info().needs);
    const Series leading(features.row(0).begin(), features.row(0).end());
    // Where its features are missing, the tier is hidden if a hand is before the face.
    std::vector<Sight> sight(leading.size(), Sight::kClear);
    for (Eigen::Index frame = 0; frame < features.cols(); ++frame) {
      if (recording.seen.has_hand(frame) && features.col(frame).hasNaN())
        sight[frame] = Sight::kHidden;
    }
    const auto earlier = std::ranges::find(annotations.tiers, tier_, &Tier::id);
    (earlier != annotations.tiers.end() ? *earlier : annotations.tiers.emplace_back()) =
        classified_tier(tier_, recording, parameters, annotations, sight, leading, median(leading));
  }

 private:
  std::string tier_;
};

}  // namespace

AnnotatorPtr make_learned_annotator(const StateModel& model, bool replaces) {
  return std::make_shared<LearnedAnnotator>(model, replaces);
}

}  // namespace facetier
