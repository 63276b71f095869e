#pragma once

#include <filesystem>

#include "core/annotation/annotations.h"
#include "core/annotation/declaration.h"
#include "core/timeline/states.h"
#include "models/classifier.h"

namespace facetier {

/// Tells one tier's states apart, frame by frame, from signals and vectors.
struct StateModel {
  std::string tier;
  /// The kind of landmarks that it was trained on.
  std::string tracker;
  /// Of the states from 1 on; state 0 is neutral.
  std::vector<std::string> labels;
  std::vector<std::string> features;
  Classifier classifier;

  [[nodiscard]] StateProbabilities probabilities(const Annotations& annotations) const;
};

/// Signals and vectors as a matrix, with a row for each value and a column for each frame.
Eigen::MatrixXf feature_matrix(const Annotations& annotations,
                               std::span<const std::string> features);

/// Whether the recording gives each of these signals at some time.
bool has_features(const Annotations& annotations, std::span<const std::string> features);

/// The state models of a run, in order of preference.
struct StateModels {
  static constexpr std::string_view kFormatName = "facetier state model";

  std::vector<StateModel> models;

  static StateModels load(const std::filesystem::path& file);
  [[nodiscard]] std::string text() const;

  /// The first for a tier whose features the recording gives, but one that was trained on the
  /// recording's kind of landmarks before any other. None if the part is never seen.
  [[nodiscard]] const StateModel* find(std::string_view tier, std::string_view tracker,
                                       const Annotations& annotations) const;
};

}  // namespace facetier
