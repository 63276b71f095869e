#include "preview/redrawn_video.h"

#include "core/base/parallel.h"
#include "core/face/tracked_frames.h"

namespace facetier {

void redraw_video(PendingFile& file, const std::filesystem::path& video, const Track& track,
                  std::span<const Person> people, VideoWriterOptions options,
                  const std::function<Frame(const TrackedFrame&)>& draw, const Progress& progress) {
  constexpr int kMostInWork = 8;
  std::vector<size_t> wanted;
  for (size_t index = 0; index < track.info().times.size(); ++index) {
    if (!options.excerpt || options.excerpt->cut_before(track.info().times[index]))
      wanted.push_back(index);
  }
  TrackedFrames frames(video, track.info(), options.threads);
  TrackCursor cursor(track);
  options.time_base = frames.time_base();
  VideoWriter writer(file, options);

  size_t taken = 0;
  const auto read = [&](TrackedFrame& item) {
    if (taken == wanted.size()) return false;
    progress(static_cast<double>(taken) / static_cast<double>(wanted.size()));
    item.index = wanted[taken++];
    item.frame = frames.at(item.index);
    for (const Person& person : people) item.faces.push_back(cursor.face(item.index, person));
    return true;
  };
  run_pipeline<TrackedFrame>(
      std::min(options.threads, kMostInWork), read,
      {{Flow::kSideBySide, [&](TrackedFrame& item) { item.frame = draw(item); }},
       {Flow::kInOrder, [&](TrackedFrame& item) { writer.write(item.frame); }}});
  writer.finish();
}

}  // namespace facetier
