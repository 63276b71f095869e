#pragma once

#include <filesystem>
#include <vector>

namespace facetier {

struct TrainHandsOptions {
  /// Folders of JPEG or PNG photographs of faces, with no hand before them.
  std::vector<std::filesystem::path> folders;
  std::filesystem::path output;
  int threads = 0;
};

/// Makes the model that sees hands before the face. Gives the number of photographs.
size_t train_hands(const TrainHandsOptions& options);

}  // namespace facetier
