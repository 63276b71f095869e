#pragma once

#include <span>

#include "core/timeline/series.h"

namespace facetier {

/// The mean of contours that are added one by one, point by point and without the unknown values.
class MeanContour {
 public:
  /// The values are those of the points from `first` on.
  void add(std::span<const float> values, size_t first = 0);

  /// The contours that had any known value.
  [[nodiscard]] size_t count() const { return count_; }
  /// Unknown where fewer than `least_share` of them have a value.
  [[nodiscard]] Series mean(double least_share = 0) const;
  /// Half the width of the mean's 95% confidence interval, by Student's t. It takes the contours to
  /// be independent, and is unknown where there are fewer than two.
  [[nodiscard]] Series margin() const;

 private:
  struct Point {
    size_t count = 0;
    double mean = 0;
    double squared_deviations = 0;
  };
  std::vector<Point> points_;
  size_t count_ = 0;
};

}  // namespace facetier
