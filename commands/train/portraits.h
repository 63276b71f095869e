#pragma once

#include <filesystem>
#include <vector>

#include "core/base/progress.h"

namespace facetier {

// The standard models that learn from drawings on photographs. Each gives the number of those.

struct PortraitOptions {
  /// Of JPEG or PNG photographs of faces, with no hand before them.
  std::vector<std::filesystem::path> folders;
  std::filesystem::path output;
  int threads = 0;
};

/// The model that sees hands before the face.
size_t train_hands(const PortraitOptions& options, const Progress& progress = ignore_progress);

/// The classic tracker's predictor of coarse points. The faces look at the camera.
size_t train_predictor(const PortraitOptions& options, const Progress& progress = ignore_progress);

}  // namespace facetier
