#include "core/base/statistics.h"

#include <algorithm>
#include <iterator>

namespace facetier {

float mean(std::span<const float> values) {
  double sum = 0;
  double count = 0;
  for (const float value : values) {
    if (!is_known(value)) continue;
    sum += value;
    ++count;
  }
  return count > 0 ? static_cast<float>(sum / count) : kUnknown;
}

float quantile(std::span<const float> values, float share) {
  std::vector<float> known;
  known.reserve(values.size());
  std::ranges::copy_if(values, std::back_inserter(known), is_known);
  if (known.empty()) return kUnknown;
  const double rank = static_cast<double>(share) * static_cast<double>(known.size() - 1);
  const auto lower = known.begin() + static_cast<std::ptrdiff_t>(rank);
  std::ranges::nth_element(known, lower);
  if (lower + 1 == known.end()) return *lower;
  return std::lerp(*lower, *std::min_element(lower + 1, known.end()),
                   static_cast<float>(rank - std::floor(rank)));
}

float robust_deviation(std::span<const float> values) {
  constexpr float kDeviationsPerMad = 1.4826F;
  const float centre = median(values);
  std::vector<float> distances(values.size());
  std::ranges::transform(values, distances.begin(), [&](float v) { return std::abs(v - centre); });
  return kDeviationsPerMad * median(distances);
}

}  // namespace facetier
