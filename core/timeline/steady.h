#pragma once

#include "core/timeline/series.h"

namespace facetier {

/// How far each frame can be believed, from 1 down to nearly 0. Both are unknown in the same
/// frames.
struct Trust {
  /// In its value.
  Series level;
  /// In its change from the frames next to it. A hand that rests on the face moves every value
  /// alike, and so spoils the level but not the change.
  Series change;
};

/// Replaces what is not trusted by the smoothest curve through what is: a Whittaker smoother. It
/// adds no lag, never reaches across a gap, and leaves trusted movements of up to 5 Hz as they are.
void steady(const Timeline& timeline, const Trust& trust, std::span<Series* const> series);

}  // namespace facetier
