#pragma once

#include "analysis/mean_contour.h"
#include "analysis/prominence.h"

namespace facetier {

/// The lip curves of spans, all stretched to one length.
struct LipMeans {
  static constexpr int kPoints = 51;

  std::array<MeanContour, kProminenceSignals.size()> signals;
  Milliseconds duration = 0;

  void add(const LipCurves& curves, Milliseconds span_duration);
  [[nodiscard]] size_t count() const { return signals[0].count(); }
  [[nodiscard]] LipCurves mean() const;
};

struct FocusContrast {
  LipMeans non_focal;
  LipMeans focal;
};

struct ProminenceExample {
  bool focal = false;
  /// Where in its sentence the word stands.
  std::string position;
  Milliseconds duration = 0;
  /// With `LipMeans::kPoints` values each.
  LipCurves curves;
};

/// One model from all positions, and how well it does in each.
struct ProminenceTraining {
  /// Root mean square distances from the mean focal curve, in the signal's unit.
  struct Distances {
    /// Of the mean non-focal curve as it is.
    float unchanged = kUnknown;
    float predicted = kUnknown;
    /// Predicted by a model of the other positions alone; unknown if they have too few spans.
    float left_out = kUnknown;
  };
  struct Position {
    std::string name;
    FocusContrast means;
    std::array<Distances, kProminenceSignals.size()> distances;
  };

  /// Of each kind.
  static constexpr size_t kLeastExamples = 3;
  static constexpr size_t kMostPositions = 12;

  /// There must be enough examples of both kinds.
  explicit ProminenceTraining(std::span<const ProminenceExample> examples);

  FocusContrast means;
  ProminenceModel model;
  /// The commonest of those that have both kinds of span, in the order in which they came.
  std::vector<Position> positions;
};

}  // namespace facetier
