#pragma once

#include <filesystem>

#include "core/base/progress.h"
#include "core/tracking/tracker.h"
#include "core/training/pose_training.h"

namespace facetier {

struct TrainPoseOptions {
  /// With the columns `image`, `yaw` and `pitch`; `roll` is scored, and `person` groups the rows.
  std::vector<std::filesystem::path> tables;
  /// Tables whose pitch is not to be trusted.
  std::vector<std::filesystem::path> yaw_only_tables;
  /// None to score without saving.
  std::filesystem::path output;
  /// Rows beyond these are left out.
  float most_yaw = 60;
  float most_pitch = 45;
  PoseTrainingOptions training;
  TrackerOptions tracker;
  int threads = 0;
};

/// How the model did on one table's people when they were left out.
struct PoseTableScore {
  std::filesystem::path table;
  size_t without_face = 0;
  AngleScore yaw;
  AngleScore pitch;
  AngleScore roll;
};

struct TrainPoseSummary {
  std::vector<PoseTableScore> tables;
  bool skin_for_yaw = false;
  bool skin_for_pitch = false;

  [[nodiscard]] std::string text() const;
};

TrainPoseSummary train_pose(const TrainPoseOptions& options,
                            const Progress& progress = ignore_progress);

}  // namespace facetier
