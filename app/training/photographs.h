#pragma once

#include <filesystem>
#include <span>
#include <vector>

namespace facetier {

/// The JPEG and PNG files in these folders, in order. More than `most` are a FileError.
std::vector<std::filesystem::path> find_photographs(std::span<const std::filesystem::path> folders,
                                                    size_t most);

}  // namespace facetier
