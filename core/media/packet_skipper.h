#pragma once

#include <deque>

#include "core/media/ffmpeg.h"

namespace facetier {

/// Leaves out the packets that no wanted frame depends on. It holds back those from each early key
/// frame on, and drops them when another early one comes. Unlike seeking, that works alike in every
/// container. Private to core/media.
class PacketSkipper {
 public:
  /// No frame before this timestamp of the stream is wanted.
  void skip_until(int64_t stamp) { until_ = stamp; }

  /// Returns whether packets were dropped, so that the decoder has to start afresh.
  bool push(ffmpeg::PacketPtr packet);
  /// The next packet to decode, or none.
  ffmpeg::PacketPtr pop();
  /// At the end of the stream. Returns whether `pop` has more to give.
  bool release();

 private:
  int64_t until_ = AV_NOPTS_VALUE;
  std::deque<ffmpeg::PacketPtr> packets_;
  bool holding_ = false;
  int64_t held_bytes_ = 0;
};

}  // namespace facetier
