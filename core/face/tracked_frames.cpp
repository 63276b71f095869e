#include "core/face/tracked_frames.h"

#include "core/base/error.h"

namespace facetier {

TrackedFrames::TrackedFrames(std::filesystem::path video, const TrackInfo& track, int threads)
    : video_(std::move(video)), track_(track), threads_(threads) {}

Frame TrackedFrames::at(size_t frame) {
  const Milliseconds time = track_.times.at(frame);
  if (may_skip_) reader_->skip_until(time);
  std::optional<Frame> found = reader_->next();
  while (found && found->time < time) found = reader_->next();
  if (found && found->time == time) return *std::move(found);
  if (!std::exchange(may_skip_, false))
    throw FileError(video_, "no longer has the frames that were tracked, from {} on",
                    clock_time(time));
  // Some streams take longer than the run-up to recover from a key frame.
  reader_ = std::make_unique<VideoReader>(video_, threads_);
  return at(frame);
}

}  // namespace facetier
