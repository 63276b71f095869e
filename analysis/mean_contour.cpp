#include "analysis/mean_contour.h"

#include <map>
#include <unsupported/Eigen/SpecialFunctions>

namespace facetier {
namespace {

/// The t that 5% of Student's distribution lies beyond, on both sides together.
double critical_t(double freedom) {
  // With one degree of freedom it is 12.7, and with very many 1.96.
  double low = 1.9;
  double high = 13;
  for (int step = 0; step < 30; ++step) {
    const double t = (low + high) / 2;
    const double beyond = Eigen::numext::betainc(freedom / 2, 0.5, freedom / (freedom + t * t));
    (beyond > 0.05 ? low : high) = t;
  }
  return high;
}

}  // namespace

void MeanContour::add(std::span<const float> values, size_t first) {
  if (std::ranges::none_of(values, is_known)) return;
  ++count_;
  points_.resize(std::max(points_.size(), first + values.size()));
  for (size_t i = 0; i < values.size(); ++i) {
    if (!is_known(values[i])) continue;
    Point& point = points_[first + i];
    const double step = values[i] - point.mean;
    point.mean += step / static_cast<double>(++point.count);
    point.squared_deviations += step * (values[i] - point.mean);
  }
}

Series MeanContour::mean(double least_share) const {
  const double least = std::max(least_share * static_cast<double>(count_), 1.0);
  Series means(points_.size());
  std::ranges::transform(points_, means.begin(), [&](const Point& point) {
    return static_cast<double>(point.count) >= least ? static_cast<float>(point.mean) : kUnknown;
  });
  return means;
}

Series MeanContour::margin() const {
  std::map<size_t, double> critical;
  Series margins(points_.size());
  std::ranges::transform(points_, margins.begin(), [&](const Point& point) {
    if (point.count < 2) return kUnknown;
    const auto count = static_cast<double>(point.count);
    double& t = critical[point.count];
    if (t == 0) t = critical_t(count - 1);
    return static_cast<float>(t * std::sqrt(point.squared_deviations / (count - 1) / count));
  });
  return margins;
}

}  // namespace facetier
