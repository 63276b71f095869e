#pragma once

#include <Eigen/Core>

#include "core/timeline/series.h"

namespace facetier {

/// A row for each state and a column for each frame; NaN in frames where nothing is known. State 0
/// is the neutral one.
using StateProbabilities = Eigen::MatrixXf;

struct StateRun {
  FrameRange frames;
  int state = 0;
  /// The state's mean probability.
  float confidence = 0;
};

/// The runs of states other than the neutral one, on the likeliest path through the frames. A
/// change of state costs as much as `switch_cost` of evidence at odds of e to 1, so a value that
/// hovers at a threshold does not flicker, while a brief clear state still shows.
std::vector<StateRun> decode_states(const Timeline& timeline,
                                    const StateProbabilities& probabilities,
                                    Milliseconds switch_cost);

/// State 1 above `threshold` and state 2 below its negative. The odds grow e-fold with each
/// `softness` past it.
StateProbabilities beyond_threshold(const Series& series, float threshold, float softness);

}  // namespace facetier
