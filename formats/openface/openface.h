#pragma once

#include <filesystem>

#include "core/tracking/track_video.h"

namespace facetier {

/// Changes whenever the same CSV would give another track.
inline constexpr std::string_view kOpenFaceTrackerId = "openface/1";

/// Whether a table has OpenFace's landmark columns.
bool is_openface_table(const std::filesystem::path& file);

/// Reads OpenFace's output as a track, from its 3D points or else its 2D ones. The fingerprint is
/// left for the caller to fill in.
TrackInfo read_openface(const std::filesystem::path& file, const FaceSink& sink);

}  // namespace facetier
