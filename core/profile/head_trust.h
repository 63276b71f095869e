#pragma once

#include "core/face/standard_measures.h"
#include "core/timeline/steady.h"

namespace facetier {

/// A hand near the face jerks the whole mesh, and pulls it a little aside for as long as it stays.
/// This is how far the head's measures can be believed, and is unknown where yaw is.
Trust trust_in_head(const Timeline& timeline, const MeasureSeries& measures);

}  // namespace facetier
