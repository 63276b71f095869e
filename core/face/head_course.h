#pragma once

#include "core/face/measures.h"

namespace facetier {

// What the head's pose owes to the frames around. There is a reading for each frame.

/// Adds the pose regression's corrections. From frame to frame they waver with every expression, so
/// they are averaged, and small movements are left to the geometry alone.
void correct_angles(std::span<const FaceReading> readings, const std::vector<Milliseconds>& times,
                    Series& yaw, Series& pitch);

/// How much the rigid points bend in each frame, against those before and after, in eye spans. A
/// skull does not, so this is the tracker's doing, and its angles are off in proportion.
Series tremor(std::span<const FaceReading> readings, const std::vector<Milliseconds>& times);

}  // namespace facetier
