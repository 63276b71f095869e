#pragma once

#include <opencv2/core.hpp>

#include "annotators/head_movement/motion.h"

namespace facetier {

/// A made-up movement, to be laid over real ones.
struct InventedMovement {
  /// At `HeadMotion`'s steps, from zero.
  HeadMotion::Values values;
  Axis axis = kShakeAxis;
  /// Otherwise it only looks like a shake, nod or tilting.
  bool counts = false;
  /// It is so small and slow that it shows only on a head that is otherwise still.
  bool faint = false;
};

InventedMovement invent_movement(cv::RNG& random);

/// Each factor of two within the range is as likely as another.
float log_uniform(cv::RNG& random, float lowest, float highest);

}  // namespace facetier
