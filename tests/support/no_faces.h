#pragma once

#include "core/face/track.h"

namespace facetier {

/// For a recording whose measures are made up.
struct NoFaces final : Track {
  TrackInfo empty;

  [[nodiscard]] const TrackInfo& info() const override { return empty; }
  [[nodiscard]] size_t block_count() const override { return 0; }
  [[nodiscard]] std::vector<Face> read_block(size_t /*block*/) const override { return {}; }
};

}  // namespace facetier
