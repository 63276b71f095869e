#pragma once

#include "analysis/contours.h"
#include "analysis/overlaps.h"
#include "formats/chart/chart.h"

namespace facetier {

struct ContourOptions {
  /// From the start of a span to its end; 0 for no contours.
  int points = 51;
  /// The tier on whose boundaries the contours are aligned, and the labels that count; all if none.
  std::string align;
  std::vector<std::string> align_values;
  /// "start" or "end": time is not stretched, and is counted from there.
  std::string anchor;
  Milliseconds step = 40;

  void check() const;
};

/// The time axis that all contours of a study share. It has numbered points.
class ContourTime {
 public:
  explicit ContourTime(const ContourOptions& options) : options_(options) {}

  struct Sampling {
    /// The number of the first point, which is negative before an anchor.
    std::int64_t first = 0;
    Moments moments;
  };

  /// Whether every span must be added before any is sampled.
  [[nodiscard]] bool registers() const { return !options_.align.empty() && !anchored(); }
  // `align` is the recording's tier to align on, if it has one.
  void add(TimeSpan span, const OverlapIndex* align);
  /// None for a span with nothing in it to align on. `filmed` is the recording's extent.
  [[nodiscard]] std::optional<Sampling> sample(TimeSpan span, const OverlapIndex* align,
                                               TimeSpan filmed) const;

  /// From 0 to 1, or in milliseconds from the anchor.
  [[nodiscard]] double time(std::int64_t point) const;
  [[nodiscard]] const Registration& registration() const { return registration_; }

  /// The first and last point that a plot has room for.
  [[nodiscard]] std::pair<std::int64_t, std::int64_t> plotted() const;
  /// Gives a chart its x axis.
  void describe(Chart& chart) const;

 private:
  [[nodiscard]] bool anchored() const { return !options_.anchor.empty(); }
  [[nodiscard]] std::vector<TimeSpan> inner(TimeSpan span, const OverlapIndex* align) const;

  const ContourOptions& options_;
  Registration registration_;
};

}  // namespace facetier
