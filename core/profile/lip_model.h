#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>
#include <span>

#include "core/face/head_fit.h"
#include "core/face/track.h"
#include "models/modes.h"

namespace facetier {

/// One mouth in one frame, with the head's pose and the light set apart.
struct LipReading {
  /// x and y of each point of the outer and inner outline, in eye spans from their centre. The
  /// Procrustes alignment takes its rotation and scale from the rigid parts of the face: taken from
  /// the lips, it would remove their width.
  Eigen::VectorXf shape;
  /// The lip texture's RGB values as multiples of `light`; empty if the track has no texture.
  Eigen::VectorXf appearance;
  /// The mean colour of the lips.
  Eigen::Vector3f light = Eigen::Vector3f::Ones();
  HeadFit head;

  /// None if the tracker did not give the lips.
  static std::optional<LipReading> of(const Face& face, const StreamLayout& layout);
};

/// One signer's active appearance model of the lips (Theobald, Harvey, Cox, Lewis and Owen,
/// "Lip-reading enhancement for law enforcement").
struct LipModel {
  /// Modes 1 to 4 part the lips, widen them, thicken them and lift their corners.
  Modes shape;
  /// Modes 1 to 4 brighten the gap, darken the middle of the lips, redden the gap and brighten the
  /// upper lip against the lower. None without textures.
  std::optional<Modes> appearance;
  /// For each value of a texture, the root of the area that it covers in the mean shape. With
  /// these weights, the modes are those of mouths that were warped to the mean shape.
  Eigen::VectorXf weights;

  /// From one reading or more.
  static LipModel fit(std::span<const LipReading> readings);

  // The first `count` parameters, in standard deviations.
  [[nodiscard]] Eigen::VectorXf encode_shape(const LipReading& lips, Eigen::Index count) const;
  /// NaN unless both the model and the reading have an appearance.
  [[nodiscard]] Eigen::VectorXf encode_appearance(const LipReading& lips, Eigen::Index count) const;

  // Synthesis, from a parameter for each mode.
  [[nodiscard]] Eigen::Matrix2Xf outlines(const Eigen::VectorXf& parameters) const;
  /// RGB from 0 to 255, for lips whose mean colour is `light`.
  [[nodiscard]] cv::Mat3f texture(const Eigen::VectorXf& parameters,
                                  const Eigen::Vector3f& light) const;
};

void to_json(nlohmann::json& json, const LipModel& model);
void from_json(const nlohmann::json& json, LipModel& model);

}  // namespace facetier
