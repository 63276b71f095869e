#pragma once

#include <optional>

#include "core/timeline/timeline.h"

namespace facetier {

/// Stretches of a recording, joined end to end.
class Excerpt {
 public:
  /// The frames that start within any of the spans, which may overlap and come in any order.
  Excerpt(const Timeline& timeline, const std::vector<TimeSpan>& spans);

  [[nodiscard]] bool empty() const { return parts_.empty(); }
  /// Where the last stretch ends in the recording.
  [[nodiscard]] Milliseconds end() const { return parts_.empty() ? 0 : parts_.back().span.end; }
  /// How much is left out before a time of the recording; none if that time is left out itself.
  [[nodiscard]] std::optional<Milliseconds> cut_before(Milliseconds time) const;

 private:
  struct Part {
    TimeSpan span;
    Milliseconds cut_before = 0;
  };
  std::vector<Part> parts_;
};

}  // namespace facetier
