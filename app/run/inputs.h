#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace facetier {

/// One recording to work on.
struct Input {
  std::filesystem::path file;
  /// Its outputs' path, without their endings.
  std::filesystem::path output_base;
  /// Why it cannot be worked on; empty if it can.
  std::string fault;
};

bool is_table(const std::filesystem::path& file);

/// The files that are named, and the videos and OpenFace tables in the folders that are, with a
/// folder's subfolders mirrored in the output. No two get the same outputs, even in separate runs.
std::vector<Input> find_inputs(std::span<const std::filesystem::path> named,
                               const std::filesystem::path& output_folder);

}  // namespace facetier
