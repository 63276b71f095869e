#pragma once

#include "commands/train/labelled_signers.h"
#include "commands/train/pose.h"

namespace facetier {

/// The evaluation data, and a folder in which tracks are kept from run to run.
struct Bench {
  std::filesystem::path data;
  std::filesystem::path work;
  TrackerOptions tracker;
  Analyser analyser{{.tracker = tracker}};

  /// With the labels of every tier that facetier has.
  [[nodiscard]] std::vector<LabelledSigner> load(CorpusOptions options) const;
  /// Each recording on its own, with default settings, by its path.
  [[nodiscard]] std::map<std::filesystem::path, SignerAnnotations> annotate(
      const std::vector<std::filesystem::path>& inputs,
      const std::vector<std::filesystem::path>& models = {}) const;
};

/// Prints a figure in the form that `accuracy.py` compares with accuracy.csv.
void figure(std::string_view name, double value);

/// As models/train.sh has it.
TrainPoseOptions standard_pose_training(const Bench& bench);

void report_tracking(const Bench& bench);
void report_pose(const Bench& bench);
void report_states(const Bench& bench);
void report_new_signers(const Bench& bench);
void report_gaze(const Bench& bench);
void report_acted_labels(const Bench& bench);
void report_linguists_brows(const Bench& bench);
void report_blinks(const Bench& bench);
void report_head_movements(const Bench& bench);
void report_movements_of_many(const Bench& bench);
void report_mouthing(const Bench& bench);
void report_synthetic_turns(const Bench& bench);
void report_sitters(const Bench& bench);
void report_steadiness(const Bench& bench);
void report_chin_lifts(const Bench& bench);
void report_brow_drift(const Bench& bench);

/// Decodes a video and runs the mesh once on each frame, and nothing else.
void decode_and_mesh(const std::filesystem::path& video);
void parse_alone(const std::filesystem::path& eaf);

}  // namespace facetier
