#pragma once

#include <opencv2/core.hpp>

#include "annotators/head_movement/labels.h"
#include "annotators/head_movement/motion.h"

namespace facetier {

/// Motion with what its labels say of each step.
struct TaughtMotion {
  /// Steps in which a movement lies somewhere.
  struct Somewhere {
    Axis axis;
    Eigen::Index first;
    Eigen::Index count;
  };

  HeadMotion motion;
  /// 1 within a movement, 0 outside, and NaN where the labels cannot tell.
  Eigen::Matrix3Xf targets;
  std::vector<Somewhere> somewhere;
};

/// Draws a few seconds at a time to learn from, each varied as another signer or camera might.
class ExcerptSource {
 public:
  ExcerptSource(std::span<const LabelledHead* const> heads, int seed);

  [[nodiscard]] TaughtMotion draw();
  /// As it might be tracked in a copy of its video.
  [[nodiscard]] HeadMotion copied(HeadMotion motion);

 private:
  struct Place {
    size_t stretch;
    Eigen::Index step;
  };

  bool one_in(int count) { return random_.uniform(0, count) == 0; }
  void add(const HeadMotion& motion, std::span<const MovementLabel> labels);
  [[nodiscard]] TaughtMotion cut(std::span<const Place> among);
  void add_invention(TaughtMotion& excerpt);
  void vary(HeadMotion& motion);

  std::vector<TaughtMotion> stretches_;
  /// The middles of the movements on each axis, and steps without any, the more often the livelier.
  std::array<std::vector<Place>, 3> movements_;
  std::vector<Place> backgrounds_;
  cv::RNG random_;
};

}  // namespace facetier
