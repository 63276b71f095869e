#pragma once

#include <map>
#include <span>

#include "core/timeline/series.h"
#include "core/timeline/tier.h"

namespace facetier {

/// Times in a recording, in milliseconds and ascending, at which a contour is read.
using Moments = std::vector<double>;

/// A signal at each moment, interpolated between frames. Nothing is made up for a gap.
Series contour(const Timeline& timeline, const Series& series, const Moments& moments);

/// Two or more even steps from a span's start to its end.
Moments normalised_moments(TimeSpan span, int points);

/// Stretches time within spans so that the boundaries of the annotations in them coincide
/// (landmark registration). Each boundary goes to its mean place, among the spans that have as many
/// annotations.
class Registration {
 public:
  struct Group {
    size_t spans = 0;
    /// From 0 to 1: the start and the end of each annotation in turn.
    std::vector<double> places;
  };

  /// `inner` are the annotations that overlap the span, in order of time.
  void add(TimeSpan span, std::span<const TimeSpan> inner);
  /// Even steps of registered time, for a span that was added.
  [[nodiscard]] Moments moments(TimeSpan span, std::span<const TimeSpan> inner, int points) const;

  /// By the number of annotations.
  [[nodiscard]] const std::map<size_t, Group>& groups() const { return groups_; }

 private:
  std::map<size_t, Group> groups_;
};

}  // namespace facetier
