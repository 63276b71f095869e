#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "core/base/files.h"
#include "core/media/video_reader.h"
#include "core/timeline/excerpt.h"

namespace facetier {

struct VideoWriterOptions {
  /// The units of the frames' ticks.
  TimeBase time_base;
  /// A file whose sound is carried over, or none.
  std::filesystem::path sound_from;
  /// Stored in the file's metadata.
  std::string comment;
  /// x264's constant rate factor: 18 is near the source to the eye, 0 is lossless.
  int quality = 18;
  /// Searches less for motion, which saves a third of the time for a slightly larger file.
  bool hurried = false;
  int threads = 1;
  /// Moves the frames up to close the gaps between these stretches, and cuts the sound to match.
  /// Only frames within them may be written.
  std::optional<Excerpt> excerpt;
  /// Multiplies the frames' times.
  int slow = 1;
};

/// Writes H.264 in MP4, as ELAN and browsers play it.
class VideoWriter {
 public:
  VideoWriter(PendingFile& file, VideoWriterOptions options);
  VideoWriter(const VideoWriter&) = delete;
  VideoWriter& operator=(const VideoWriter&) = delete;
  ~VideoWriter();

  /// Frames come from `upright_copy` or `frame_from_rgb`, all of one even size. Their ticks are
  /// kept exactly, unless the options cut or slow the video.
  void write(const Frame& frame);
  void finish();

 private:
  class Encoding;
  std::unique_ptr<Encoding> encoding_;
};

}  // namespace facetier
