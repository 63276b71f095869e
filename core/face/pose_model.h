#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "core/face/head_fit.h"
#include "core/face/track.h"
#include "models/pca.h"
#include "models/svm.h"

namespace facetier {

/// What a pose model sees of a face.
struct PoseEvidence {
  /// From the rigid fit, but with the roll of the eye line.
  HeadAngles angles;
  Landmarks upright;
  /// From 0 to 1, row by row; empty if the track has none.
  Eigen::VectorXf skin;

  PoseEvidence(const Landmarks& landmarks, const HeadFit& fit,
               std::span<const std::uint8_t> skin_mask);
  [[nodiscard]] PoseEvidence in_mirror() const;
};

/// Which of the evidence one angle is estimated from.
struct PoseFeatures {
  std::vector<int> points;
  bool skin = false;

  [[nodiscard]] Eigen::VectorXf of(const PoseEvidence& evidence) const;
};

struct AngleEstimate {
  /// A multiple of the rigid fit's angle.
  float geometric = 0;
  /// What the regression adds: mostly how this face's build misleads the fit.
  float correction = 0;

  [[nodiscard]] float total() const { return geometric + correction; }
};

/// One angle: a multiple of the rigid fit's, and a support vector regression of what remains.
struct AngleModel {
  PoseFeatures features;
  Pca pca;
  Svm svr;
  float slope = 1;
  /// The rigid angles join the shape scores, in units of this many degrees.
  float angle_unit = 1;

  /// The regression's input.
  [[nodiscard]] Eigen::VectorXf encode(const PoseEvidence& evidence) const;
  /// The rigid angle alone if the tracker does not give the features.
  [[nodiscard]] AngleEstimate estimate(const PoseEvidence& evidence, float rigid_angle) const;
};

/// How the pitch that is read follows the movements of one head.
struct PitchResponse {
  /// A true change of pitch over the change that is read.
  float gain = 1;
  /// For each square degree of yaw.
  float sag_per_turn = 0;

  /// How much too low the pitch of a turned head is read.
  [[nodiscard]] float sag(float yaw) const;
};

/// One that was never trained gives the rigid fit's angles.
struct PoseModel {
  static constexpr std::string_view kFormatName = "facetier pose model";

  AngleModel yaw;
  AngleModel pitch;
  /// The kind of landmarks that it was trained on.
  std::string tracker;

  static PoseModel load(const std::filesystem::path& file);
  [[nodiscard]] std::string text() const;

  [[nodiscard]] PitchResponse pitch_response() const;
  /// For a still picture.
  [[nodiscard]] HeadAngles estimate(const PoseEvidence& evidence) const;
};

}  // namespace facetier
