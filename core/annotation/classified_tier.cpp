#include "core/annotation/classified_tier.h"

#include "core/annotation/state_model.h"
#include "core/annotation/tier_building.h"

namespace facetier {

std::vector<ParameterInfo> classifier_parameters(double shortest_ms) {
  return {{"sensitivity", "", "Multiplies the odds of every state against neutral", 1, 0.01, 100},
          {"min_ms", "ms", "The shortest event", shortest_ms, 0, 5000}};
}

ClassifiedStates::ClassifiedStates(const std::string& tier, const Recording& recording,
                                   const Parameters& parameters, const Annotations& annotations,
                                   const std::vector<Sight>& sight) {
  const StateModel* model = recording.state_models.find(tier, recording.seen.tracker, annotations);
  if (model == nullptr) {
    probabilities.setConstant(1, static_cast<Eigen::Index>(recording.timeline().size()), kUnknown);
    weights.setOnes(1);
    return;
  }
  for (const std::string& label : model->labels) labels.push_back({label, ""});
  probabilities = model->probabilities(annotations);
  // A model may have learnt from signals of another part, which is still in sight.
  for (Eigen::Index frame = 0; frame < probabilities.cols(); ++frame) {
    if (sight[frame] != Sight::kClear) probabilities.col(frame).setConstant(kUnknown);
  }
  // Taking the likeliest state would nearly always miss the rare ones.
  constexpr float kFavourForRare = 0.42F;
  weights = (model->classifier.class_shares.array() + 1e-3F).pow(-kFavourForRare);
  weights[0] /= parameters["sensitivity"];
}

std::vector<StateRun> ClassifiedStates::decode(const Timeline& timeline,
                                               Milliseconds switch_cost) const {
  StateProbabilities weighted = weights.asDiagonal() * probabilities;
  weighted.array().rowwise() /= weighted.colwise().sum().eval().array();
  std::vector<StateRun> runs = decode_states(timeline, weighted, switch_cost);
  for (StateRun& run : runs) {
    run.confidence = probabilities.row(run.state)
                         .segment(static_cast<Eigen::Index>(run.frames.begin), run.frames.size())
                         .mean();
  }
  return runs;
}

Series ClassifiedStates::judged() const {
  const auto neutral = probabilities.row(0);
  return {neutral.begin(), neutral.end()};
}

Tier classified_tier(const std::string& tier, const Recording& recording,
                     const Parameters& parameters, const Annotations& annotations,
                     const std::vector<Sight>& sight, const Series& intensity, float rest) {
  const Timeline& timeline = recording.timeline();
  const ClassifiedStates states(tier, recording, parameters, annotations, sight);
  const Milliseconds shortest = parameters.time("min_ms");
  const auto runs = states.decode(timeline, shortest / 2);
  return complete_tier(tier, held_events(timeline, runs, states.labels, shortest, intensity, rest),
                       timeline, where_known(sight, states.judged()));
}

}  // namespace facetier
