#pragma once

#include "core/profile/observation.h"

namespace facetier {

/// For each part, what keeps it from being read in each frame.
std::array<std::vector<Obstacle>, kFacePartCount> find_obstacles(const Timeline& timeline,
                                                                 const MeasureSeries& measures);

/// What a measure of cover reads in this recording while there is no hand.
float usual_cover(const Series& cover);

}  // namespace facetier
