#pragma once

#include <vector>

#include "core/tracking/face_model.h"

namespace facetier {

/// Consecutive frames that are tracked together, apart from all others. All are in memory, so a
/// face that is found late is followed back to the frame where it appeared.
struct Chunk {
  std::vector<Frame> frames;
  /// For each frame.
  std::vector<std::vector<Face>> faces;
  /// Where faces were seen lately.
  std::vector<FaceBox> expected;
};

/// Follows the faces of the first frame through the chunk, and searches when one is missing.
void track_chunk(const FaceModel& model, Chunk& chunk);

/// Follows faces that only one of two neighbouring chunks has across into the other.
void join_chunks(const FaceModel& model, Chunk& earlier, Chunk& later);

}  // namespace facetier
