#include "annotators/head_movement/curves.h"

namespace facetier {

HeadCurves HeadCurves::of(const Observation& seen, const Annotations& annotations) {
  return {seen.timeline,
          {annotations.signal("yaw"), annotations.signal("pitch"), annotations.signal("roll")},
          annotations.signal("head_x"),
          annotations.signal("head_y"),
          annotations.signal("head_size"),
          seen.measures[kTremor]};
}

Series HeadCurves::ripple(Axis axis) const {
  constexpr Milliseconds kTrendRadius = 450;
  return combine(std::minus{}, angles[axis], blur(timeline, angles[axis], kTrendRadius));
}

}  // namespace facetier
