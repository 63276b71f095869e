#pragma once

#include <span>

#include "core/base/statistics.h"
#include "core/face/pose_model.h"

namespace facetier {

struct PoseExample {
  PoseEvidence evidence;
  /// An angle that was not labelled is NaN.
  HeadAngles labels;
  /// Examples of one person are left out together.
  int person = 0;
};

struct PoseTrainingOptions {
  /// Also learn from the lids, irises, brows and lips. That scores better on posed photographs,
  /// where the eyes point along with the head, but then expressions and gaze move the pose.
  bool all_points = false;
  /// Keep level where the reference face has it, since sets of labels disagree on that by degrees,
  /// and let no movement read smaller than the rigid fit makes it.
  bool geometric_zero = false;
};

struct AngleScore {
  size_t count = 0;
  float mean_error = kUnknown;
  float correlation = kUnknown;
  /// Of the estimates, over that of the labels.
  float spread = kUnknown;

  /// Over the pairs in which both are known.
  static AngleScore of(std::span<const float> estimates, std::span<const float> labels);
};

/// Uses the skin mask for an angle only if it lowers the error on people left out.
PoseModel train_pose_model(std::span<const PoseExample> examples,
                           const PoseTrainingOptions& options);

/// Each example's angles, by a model that was trained without its fold.
std::vector<HeadAngles> cross_validate_pose(std::span<const PoseExample> examples,
                                            std::span<const int> folds,
                                            const PoseTrainingOptions& options);

}  // namespace facetier
