#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/media/frame.h"

namespace facetier {

/// Seconds per tick, as a fraction.
struct TimeBase {
  int numerator = 1;
  int denominator = 1000;
};

/// Video that is read as it comes.
struct LiveSource {
  enum class Kind : std::uint8_t { kStandardInput, kPipe, kCamera };

  Kind kind = Kind::kStandardInput;
  /// The pipe's path, or the camera's name as the system has it; empty for the first camera.
  std::string name;

  /// What errors call it.
  [[nodiscard]] std::string title() const {
    if (kind == Kind::kCamera) return name.empty() ? "the camera" : "camera " + name;
    return kind == Kind::kPipe ? name : "standard input";
  }
};

/// Decodes a local video or still picture from start to end, with true timestamps.
class VideoReader {
 public:
  /// Throws a FileError if the file holds no video. `threads` is an upper limit.
  explicit VideoReader(const std::filesystem::path& file, int threads = 1);
  /// Gives each frame as soon as it can.
  explicit VideoReader(const LiveSource& source);
  VideoReader(const VideoReader&) = delete;
  VideoReader& operator=(const VideoReader&) = delete;
  ~VideoReader();

  /// The next sound frame; times ascend strictly. Damaged frames are passed over, up to the next
  /// one that does not depend on them. A failure to read throws a FileError.
  std::optional<Frame> next();

  /// Lets `next` leave out frames before this time, where that saves decoding them.
  void skip_until(Milliseconds time);

  /// The share of the file that has been read.
  [[nodiscard]] double progress() const;
  [[nodiscard]] TimeBase time_base() const;
  /// Throws a FileError if facetier amplified the video or drew on it.
  void require_original() const;

  /// The stretches passed over so far, and at the end any part that the file was cut short of.
  [[nodiscard]] const std::vector<TimeSpan>& unread() const;
  /// The same and other faults, in words.
  [[nodiscard]] const std::vector<std::string>& warnings() const;

 private:
  class Decoding;
  std::unique_ptr<Decoding> decoding_;
};

/// Whether a file's metadata says that facetier amplified it or drew on it. Nothing is decoded.
bool has_own_mark(const std::filesystem::path& file);
/// Why such a video is refused.
FileError own_video_error(const std::filesystem::path& file);

/// The first frame of a still picture or a video.
Frame read_picture(const std::filesystem::path& file);

}  // namespace facetier
