#pragma once

#include <string>
#include <vector>

#include "core/timeline/series.h"

namespace facetier {

/// Panels of curves over one x axis, with one legend.
struct Chart {
  /// The number of colours, which people with colour blindness can tell apart.
  static constexpr size_t kMostKeys = 8;

  struct Key {
    std::string text;
    /// Follows the text, and is never cut short.
    std::string detail;
    bool dashed = false;
  };
  struct Curve {
    /// Its place in `keys`.
    size_t key = 0;
    /// For each of `x` from the first on. The curve breaks where it is unknown.
    Series y;
    /// How far a band reaches above and below it; may be empty.
    Series margin;
  };
  struct Panel {
    std::string title;
    std::string y_label;
    std::vector<Curve> curves;
    /// Follows the title.
    std::string remark;
  };

  std::string title;
  /// Lines under the title.
  std::vector<std::string> notes;
  std::vector<Key> keys;
  std::string x_label;
  std::vector<double> x;
  /// Stretches of x to set off behind the curves.
  std::vector<std::pair<double, double>> shaded;
  std::vector<Panel> panels;
  size_t most_columns = 3;

  [[nodiscard]] std::string svg() const;
};

}  // namespace facetier
