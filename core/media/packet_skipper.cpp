#include "core/media/packet_skipper.h"

namespace facetier {

bool PacketSkipper::push(ffmpeg::PacketPtr packet) {
  constexpr int64_t kMostHeldBytes = 64 << 20;
  const bool timed = packet->pts != AV_NOPTS_VALUE;
  const bool restarts = timed && packet->pts <= until_ && (packet->flags & AV_PKT_FLAG_KEY) != 0;
  const bool drops = restarts && !packets_.empty();
  if (restarts) {
    packets_.clear();
    held_bytes_ = 0;
  }
  held_bytes_ += packet->size;
  holding_ = restarts || (holding_ && held_bytes_ < kMostHeldBytes &&
                          std::max(packet->pts, packet->dts) <= until_);
  packets_.push_back(std::move(packet));
  return drops;
}

ffmpeg::PacketPtr PacketSkipper::pop() {
  if (holding_ || packets_.empty()) return nullptr;
  ffmpeg::PacketPtr packet = std::move(packets_.front());
  packets_.pop_front();
  return packet;
}

bool PacketSkipper::release() {
  holding_ = false;
  return !packets_.empty();
}

}  // namespace facetier
