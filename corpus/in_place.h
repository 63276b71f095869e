#pragma once

#include <filesystem>
#include <string>

namespace facetier {

/// Throws a FileError that says why, unless a file and its folder can be written.
void require_replaceable(const std::filesystem::path& file);

/// Changes a person's file from one content to another in one step, once a backup of it is safely
/// on disk. No backup is ever overwritten. Throws a FileError if the file no longer holds `before`.
/// Gives the backup's path.
std::filesystem::path replace_with_backup(const std::filesystem::path& file,
                                          std::string_view before, std::string_view after);

}  // namespace facetier
