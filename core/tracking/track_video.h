#pragma once

#include <filesystem>

#include "core/base/progress.h"
#include "core/tracking/recorder.h"

namespace facetier {

/// Measures every frame of a video, on `threads` of the current task arena. The result does not
/// depend on their number.
TrackInfo track_video(const std::filesystem::path& video, const FaceModel& model,
                      const TrackNeeds& needs, int threads, const FaceSink& sink,
                      const Progress& progress);

/// The same from an earlier track of the video, whose faces are not looked for again. None if its
/// frames are not those that the video gives now.
std::optional<TrackInfo> extend_track(const std::filesystem::path& video, const Track& earlier,
                                      const FaceModel& model, const TrackNeeds& needs, int threads,
                                      const FaceSink& sink, const Progress& progress);

}  // namespace facetier
