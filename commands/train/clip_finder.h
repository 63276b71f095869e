#pragma once

#include <map>

#include "corpus/file_finder.h"

namespace facetier {

/// Finds the clips that tables of labels name: beside the table or in a folder, gzipped or not.
class ClipFinder {
 public:
  explicit ClipFinder(std::filesystem::path media_folder)
      : media_folder_(std::move(media_folder)) {}

  /// A canonical path. Throws a FileError if there is no such clip.
  const std::filesystem::path& find(std::string name, const std::filesystem::path& table);

 private:
  std::filesystem::path media_folder_;
  FileFinder finder_;
  std::map<std::filesystem::path, std::filesystem::path> found_;
};

}  // namespace facetier
