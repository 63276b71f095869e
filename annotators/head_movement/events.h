#pragma once

#include "annotators/head_movement/curves.h"
#include "core/annotation/annotator.h"

namespace facetier {

/// The limits that `find_movements` reads.
std::vector<ParameterInfo> movement_parameters();
/// The numbers that go with each of its events.
std::vector<MeasureInfo> movement_measures();

struct Movement {
  /// Without its confidence.
  Event event;
  /// None for a thrust or a pull.
  std::optional<Axis> axis;
  /// How strongly the model speaks for it, in log-odds.
  float evidence = 0;
};

/// The swings to and fro that the model believes in and the limits allow, in order of time.
std::vector<Movement> find_movements(const HeadCurves& head, const Eigen::MatrixXf& log_odds,
                                     const Parameters& limits);

}  // namespace facetier
