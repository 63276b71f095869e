#pragma once

#include "core/annotation/annotations.h"
#include "core/profile/head_angles.h"

namespace facetier {

/// Each kind of movement lies on one axis, and has its place in `AngleSeries`.
enum Axis : std::uint8_t { kShakeAxis, kNodAxis, kTiltAxis };

/// What movements are found in. All but the timeline are unknown in the same frames.
struct HeadCurves {
  Timeline timeline;
  AngleSeries angles;
  /// The signals `head_x`, `head_y` and `head_size`.
  Series x;
  Series y;
  Series size;
  /// The measure `kTremor`.
  Series tremor;

  static HeadCurves of(const Observation& seen, const Annotations& annotations);

  /// An angle less the turn that a shake may ride on.
  [[nodiscard]] Series ripple(Axis axis) const;
};

}  // namespace facetier
