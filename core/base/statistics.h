#pragma once

#include <cmath>
#include <limits>
#include <span>
#include <vector>

namespace facetier {

/// The value of a measure that could not be taken.
inline constexpr float kUnknown = std::numeric_limits<float>::quiet_NaN();

inline bool is_known(float value) { return !std::isnan(value); }

// These ignore unknown values, and are unknown if none is left.
float mean(std::span<const float> values);
/// Interpolated; `share` runs from 0 to 1.
float quantile(std::span<const float> values, float share);
inline float median(std::span<const float> values) { return quantile(values, 0.5F); }
/// The standard deviation of the bulk of the values, from their median absolute deviation.
float robust_deviation(std::span<const float> values);

inline float sigmoid(float logit) { return 1 / (1 + std::exp(-logit)); }

}  // namespace facetier
