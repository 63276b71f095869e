#pragma once

#include <filesystem>

#include "core/tracking/recorder.h"

namespace facetier {

/// The end of the tracker's id, which changes whenever the same CSV would give another track.
inline constexpr std::string_view kOpenFaceVersion = "/csv-2";

/// Whether a table has OpenFace's landmark columns.
bool is_openface_table(const std::filesystem::path& file);

/// None for a table of OpenFace's, and empty for one that is plainly something else.
std::optional<std::string> why_not_openface(const std::filesystem::path& file);

/// Reads OpenFace's output as a track, from its 3D points or else its 2D ones. The fingerprint is
/// left for the caller to fill in.
TrackInfo read_openface(const std::filesystem::path& file, const FaceSink& sink);

}  // namespace facetier
