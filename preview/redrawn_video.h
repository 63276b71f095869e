#pragma once

#include "core/base/progress.h"
#include "core/face/track.h"
#include "core/media/video_writer.h"

namespace facetier {

/// A frame of a tracked video, with the faces of some people in it.
struct TrackedFrame {
  size_t index = 0;
  Frame frame;
  std::vector<std::optional<Face>> faces;
};

/// Writes what `draw` makes of each frame of a tracked video, or of the options' excerpt. Several
/// frames are drawn at once. The time base is the video's own.
void redraw_video(PendingFile& file, const std::filesystem::path& video, const Track& track,
                  std::span<const Person> people, VideoWriterOptions options,
                  const std::function<Frame(const TrackedFrame&)>& draw, const Progress& progress);

}  // namespace facetier
