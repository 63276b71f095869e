#pragma once

#include "core/face/landmarks.h"
#include "core/media/frame.h"

namespace facetier {

inline constexpr int kPortraitSide = 150;

/// Places the square picture in which every face has its eyes and nose at the same points.
Transform image_from_portrait(const Landmarks& landmarks);

}  // namespace facetier
