#pragma once

#include "annotators/head_movement/curves.h"

namespace facetier {

/// The head's curves at even steps, so that the frame rate makes no difference.
struct HeadMotion {
  static constexpr Milliseconds kStep = 40;
  static constexpr int kFeatures = 11;
  /// The rows after the three angles. The place is in degrees of an arc whose radius is an eye
  /// span.
  enum Row : std::uint8_t { kX = 3, kY, kSize, kTremorRow, kUnseen, kRows };
  /// The angles, the place and the size.
  static constexpr int kPoseRows = kTremorRow;
  using Values = Eigen::Matrix<float, kRows, Eigen::Dynamic>;

  /// The time of the first step.
  Milliseconds start = 0;
  /// Where the head is not seen, `kUnseen` is 1 and the rest go straight on to where it is next.
  Values values;

  /// The recording's stretches between long gaps, each with a few unseen steps at both ends.
  static std::vector<HeadMotion> of(const HeadCurves& head);

  [[nodiscard]] Eigen::Index steps() const { return values.cols(); }
  /// Without the unseen ends.
  [[nodiscard]] TimeSpan seen_span() const;
  /// Between whole steps as a rule.
  [[nodiscard]] float step_at(Milliseconds time) const {
    return static_cast<float>(time - start) / kStep;
  }
  [[nodiscard]] HeadMotion mirrored() const;
  /// What the networks see: the speeds, each angle's distance from its own trend, and how far to
  /// believe them.
  [[nodiscard]] Eigen::MatrixXf features() const;
};

/// A series' column between two steps, or its nearest end.
template <class Matrix>
auto interpolate(const Matrix& series, float step) {
  step = std::clamp(step, 0.F, static_cast<float>(series.cols() - 1));
  const auto before = std::min(static_cast<Eigen::Index>(step), series.cols() - 2);
  const float share = step - static_cast<float>(before);
  return ((1 - share) * series.col(before) + share * series.col(before + 1)).eval();
}

}  // namespace facetier
