#pragma once

#include <filesystem>
#include <span>

namespace facetier {

/// A new hidden name beside a file, under which it is written.
std::filesystem::path partial_file_for(const std::filesystem::path& target);

/// Removes what killed runs had written of these files.
void remove_partial_files(std::span<const std::filesystem::path> targets);

}  // namespace facetier
