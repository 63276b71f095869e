#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/statistics.h"
#include "core/timeline/timeline.h"

namespace facetier {

/// The face was lost, turned too far, too small for the tier, or not analysed.
inline constexpr std::string_view kUnknownLabel = "unknown";
/// A hand covers the part of the face.
inline constexpr std::string_view kHiddenLabel = "hidden";

/// One annotation.
struct Event {
  TimeSpan span;
  std::string value;
  /// From 0 to 1; unknown for a person's annotation, and for `unknown` and `hidden`.
  float confidence = kUnknown;
  /// By the names that the annotator declares.
  std::vector<std::pair<std::string, double>> measures;
};

/// Events in order of time, none overlapping another. A stretch without one is neutral.
struct Tier {
  std::string id;
  std::vector<Event> events;

  /// The event at a time, or none.
  [[nodiscard]] const Event* at(Milliseconds time) const;
};

}  // namespace facetier
