#include "core/face/track.h"

#include <algorithm>

#include "core/base/parallel.h"

namespace facetier {
size_t ChannelLayout::bytes() const {
  size_t total = 0;
  for (const Channel& channel : channels) total += channel.bytes;
  return total;
}

std::span<const std::uint8_t> ChannelLayout::read(const Face& face, const Channel& channel) const {
  size_t offset = 0;
  for (const Channel& stored : channels) {
    if (stored == channel) return std::span(face.channels).subspan(offset, channel.bytes);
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

std::optional<Face> TrackCursor::face(size_t frame, const Person& person) {
  // A frame's faces all lie in one block.
  while ((block_.empty() || block_.back().frame < frame) && next_block_ < track_.block_count()) {
    block_ = track_.read_block(next_block_++);
  }
  for (const Face& face : std::ranges::equal_range(
           block_, frame, {}, [](const Face& stored) { return size_t{stored.frame}; })) {
    if (person.has(face)) return face;
  }
  return std::nullopt;
}

}  // namespace facetier
