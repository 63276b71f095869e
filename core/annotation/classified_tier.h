#pragma once

#include "core/annotation/annotator.h"
#include "core/timeline/states.h"

namespace facetier {

/// The parameters that an annotator with a classified tier declares.
std::vector<ParameterInfo> classifier_parameters(double shortest_ms);

/// The states of one tier through a recording, by its state model.
struct ClassifiedStates {
  /// State 1 is the first.
  std::vector<LabelInfo> labels;
  /// NaN where the part is not clear, and throughout if no model suits the recording.
  StateProbabilities probabilities;
  /// How much each state's probability counts in decoding.
  Eigen::VectorXf weights;

  ClassifiedStates(const std::string& tier, const Recording& recording,
                   const Parameters& parameters, const Annotations& annotations,
                   const std::vector<Sight>& sight);

  /// As `decode_states`. The confidences are the calibrated probabilities, without the weights.
  [[nodiscard]] std::vector<StateRun> decode(const Timeline& timeline,
                                             Milliseconds switch_cost) const;

  /// Known in the frames that the model could judge.
  [[nodiscard]] Series judged() const;
};

/// A whole tier from its state model. Events take their peaks from `intensity`.
Tier classified_tier(const std::string& tier, const Recording& recording,
                     const Parameters& parameters, const Annotations& annotations,
                     const std::vector<Sight>& sight, const Series& intensity, float rest = 0);

}  // namespace facetier
