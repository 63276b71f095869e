#pragma once

// Private to formats/chart: from values to places on the page.

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

namespace facetier {

/// The least and the greatest of some values, but for unknown ones.
struct Extent {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  void add(double value) {
    low = std::fmin(low, value);
    high = std::fmax(high, value);
  }
  [[nodiscard]] bool empty() const { return low > high; }
};

struct Axis {
  /// With `padded`, no value lies at its very end.
  Axis(Extent extent, double from_place, double to_place, bool padded)
      : from(from_place), to(to_place), values(extent.empty() ? Extent{0, 1} : extent) {
    const double range = values.high - values.low;
    // The tables have three decimals, so less than that is a flat line.
    const double least = std::max(1e-3, 1e-5 * std::abs(values.high));
    const double pad = range < least ? 10 * least : padded ? range / 20 : 0;
    values = {values.low - pad, values.high + pad};
  }

  [[nodiscard]] double place(double value) const {
    return std::lerp(from, to, (value - values.low) / (values.high - values.low));
  }

  /// Three to seven multiples of 1, 2 or 5 times a power of ten.
  [[nodiscard]] std::vector<double> ticks() const {
    constexpr double kRounding = 1e-9;
    const double least = (values.high - values.low) / 7;
    const double power = std::pow(10, std::floor(std::log10(least)));
    const double step = power * (least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
    std::vector<double> found;
    for (auto n = std::llround(std::ceil(values.low / step - kRounding));
         static_cast<double>(n) <= values.high / step + kRounding; ++n)
      found.push_back(static_cast<double>(n) * step);
    return found;
  }

  double from;
  double to;
  Extent values;
};

}  // namespace facetier
