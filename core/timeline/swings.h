#pragma once

#include "core/timeline/series.h"

namespace facetier {

/// A movement from one turning point to the next, without the stillness before and after it.
struct Swing {
  /// From the frame where it starts to the frame where it ends, inclusive.
  FrameRange frames;
  /// Signed.
  float size = 0;
};

struct SwingLimits {
  float least_size = 0;
  /// A slower movement is a change of posture.
  Milliseconds longest_swing = 0;
  Milliseconds longest_pause = 0;
  /// Of neighbouring swings. A large turn is no part of the small shake that follows it.
  float most_size_ratio = 0;
  /// Per second. Slower swings count only if they keep a steady beat; otherwise they are sway.
  float least_speed = 0;
};

/// The stretches in which a signal goes to and fro: each has two or more swings.
std::vector<std::vector<Swing>> find_oscillations(const Timeline& timeline, const Series& series,
                                                  const SwingLimits& limits);

}  // namespace facetier
