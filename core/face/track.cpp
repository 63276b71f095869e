#include "core/face/track.h"

#include <algorithm>

#include "core/base/parallel.h"

namespace facetier {
size_t StreamLayout::bytes() const {
  size_t total = 0;
  for (const Stream& stream : streams) total += stream.bytes;
  return total;
}

std::span<const std::uint8_t> StreamLayout::read(const Face& face, const Stream& stream) const {
  size_t offset = 0;
  for (const Stream& stored : streams) {
    if (stored == stream) return std::span(face.streams).subspan(offset, stream.bytes);
    offset += stored.bytes;
  }
  return {};
}

void for_each_face(const Track& track, const Person& person,
                   const std::function<void(const Face&)>& visit) {
  for_each_index(track.block_count(), [&](size_t block) {
    for (const Face& face : track.read_block(block)) {
      if (person.has(face)) visit(face);
    }
  });
}

std::span<const Face> TrackCursor::faces(size_t frame) {
  // A frame's faces all lie in one block.
  while ((block_.empty() || block_.back().frame < frame) && next_block_ < track_.block_count()) {
    block_ = track_.read_block(next_block_++);
  }
  return std::ranges::equal_range(block_, frame, {},
                                  [](const Face& stored) { return size_t{stored.frame}; });
}

std::optional<Face> TrackCursor::face(size_t frame, const Person& person) {
  for (const Face& face : faces(frame)) {
    if (person.has(face)) return face;
  }
  return std::nullopt;
}

}  // namespace facetier
