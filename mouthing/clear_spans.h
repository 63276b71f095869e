#pragma once

#include <optional>
#include <span>

#include "core/profile/observation.h"

namespace facetier {

/// The stretches in which the mouth is clear.
class ClearSpans {
 public:
  explicit ClearSpans(const Observation& seen);

  /// The clear parts of a span, in order.
  [[nodiscard]] std::vector<TimeSpan> within(TimeSpan span) const;
  /// The part of a word's span to read it from. None if it is too long for a word, or if no one
  /// clear part holds most of it.
  [[nodiscard]] std::optional<TimeSpan> readable(TimeSpan word) const;

 private:
  std::vector<TimeSpan> spans_;
};

}  // namespace facetier
