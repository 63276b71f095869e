#pragma once

#include <filesystem>

namespace facetier {

/// The folder that an environment variable names, or one below it; empty if the variable is not
/// set.
std::filesystem::path folder_from(const char* variable, const std::filesystem::path& below = {});

/// A folder in the user's cache for what is made from one file. Those that have not been asked for
/// in 30 days are removed.
std::filesystem::path cache_folder_for(const std::filesystem::path& file);

}  // namespace facetier
