#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/face/track.h"

namespace facetier {

/// The last part of a tracks file: all but the faces, and where those lie.
struct TrackIndex {
  TrackInfo info;
  /// Where each block starts, and where the last ends.
  std::vector<std::uint64_t> offsets;
};

std::string to_json_text(const TrackIndex& index);

/// Throws a std::exception if the index is incomplete or contradicts itself.
TrackIndex parse_track_index(const std::string& text);

}  // namespace facetier
