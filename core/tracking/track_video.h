#pragma once

#include <filesystem>
#include <functional>

#include "core/base/progress.h"
#include "core/tracking/face_model.h"

namespace facetier {

/// Takes each face of a recording, in order of frames.
using FaceSink = std::function<void(const Face&)>;

/// Measures every frame of a video, on `threads` of the current task arena. The result does not
/// depend on their number. The fingerprint is left for the caller to fill in.
TrackInfo track_video(const std::filesystem::path& video, const FaceModel& model, int threads,
                      const FaceSink& sink, const Progress& progress);

}  // namespace facetier
