#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace facetier {

inline constexpr std::string_view kDefaultOutput = "facetier-out";

// By name alone.
bool is_table(const std::filesystem::path& file);
bool is_tracks(const std::filesystem::path& file);
/// Of a recording: whether it is a video, and not faces that were tracked in one.
bool has_pictures(const std::filesystem::path& file);
bool is_eaf(const std::filesystem::path& file);
bool is_picture(const std::filesystem::path& file);
bool has_video_ending(const std::filesystem::path& file);
/// Notes, sound and the like, which nobody takes for a recording to annotate.
bool is_companion(const std::filesystem::path& file);

/// Whether facetier drew on or amplified a video, by its name or its metadata.
bool is_own_video(const std::filesystem::path& file);

/// A file's name without its folder and its ending.
std::filesystem::path recording_name(const std::filesystem::path& file);

/// For files that may be shared: from the current folder if it lies below that, and so without the
/// user's name.
std::string shown_path(const std::filesystem::path& file);

/// Every file in a folder and below it, in order, but for hidden ones, facetier's default output
/// folders and the folder `except`. A linked folder is entered once.
std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder,
                                            const std::filesystem::path& except = {});

/// Whether a path is a folder's, or lies below it.
bool lies_in(const std::filesystem::path& file, const std::filesystem::path& folder);

}  // namespace facetier
