#pragma once

#include "core/timeline/tier.h"

namespace facetier {

/// Picks from one tier of a sliding window, pass after pass, each event once it has ended. What it
/// gives is in order, and never overlaps.
class EndedEvents {
 public:
  /// An event is given when this much has been seen after it. It may yet turn out to go on before.
  static constexpr Milliseconds kSettling = 200;
  /// One that shows only later than this after its end is dropped.
  static constexpr Milliseconds kLatest = 440;

  /// `events` are those of the frames that start within `window`, both ends included. With `last`,
  /// the stream has ended, and so has every event.
  std::vector<Event> take(std::vector<Event> events, TimeSpan window, bool last);

 private:
  /// The pass before, whose events have their true starts even from before its window.
  std::vector<Event> before_;
  Milliseconds given_until_ = 0;
};

}  // namespace facetier
