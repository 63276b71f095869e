#pragma once

#include <filesystem>
#include <memory>

#include "core/face/track.h"
#include "core/media/video_reader.h"

namespace facetier {

/// Decodes a tracked video again, and as little of it as it can.
class TrackedFrames {
 public:
  /// Keeps a reference to the track.
  TrackedFrames(std::filesystem::path video, const TrackInfo& track, int threads);

  [[nodiscard]] TimeBase time_base() const { return reader_->time_base(); }
  /// Frames are asked for in ascending order. Throws a FileError if the video has changed.
  [[nodiscard]] Frame at(size_t frame);

 private:
  std::filesystem::path video_;
  const TrackInfo& track_;
  int threads_;
  /// Where a video is damaged or its clock starts again, a frame's time depends on all before it.
  bool may_skip_ = track_.warnings.empty();
  std::unique_ptr<VideoReader> reader_ = std::make_unique<VideoReader>(video_, threads_);
};

}  // namespace facetier
