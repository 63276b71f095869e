#pragma once

#include <filesystem>
#include <vector>

#include "core/base/progress.h"

namespace facetier {

struct TrainPredictorOptions {
  /// Folders of JPEG or PNG portraits, each of a face that looks at the camera.
  std::vector<std::filesystem::path> folders;
  std::filesystem::path output;
  int threads = 0;

  void check() const;
};

/// Makes the classic tracker's predictor of coarse points. Gives the number of photographs.
size_t train_predictor(const TrainPredictorOptions& options,
                       const Progress& progress = ignore_progress);

}  // namespace facetier
