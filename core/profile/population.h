#pragma once

#include <span>
#include <string_view>

#include "core/face/landmark_kinds.h"
#include "core/face/standard_measures.h"
#include "core/profile/neutral.h"

namespace facetier {

/// What a measure is corrected for: pitch, yaw and yaw squared, in tens of degrees.
using PoseTerms = Eigen::Vector3f;
PoseTerms pose_terms(float yaw, float pitch);

/// How one measure of the face behaves across people.
struct Population {
  Measure measure;
  NeutralPrior prior;
  /// The change with each pose term, when only the head moves.
  std::array<float, 3> pose_slopes;
  /// These slopes count as much as this many seconds that a signer spends 10 degrees from rest.
  float slope_seconds = 8;
};

/// The standard measures of the face. Trackers place their points differently, so each has its own
/// values.
std::span<const Population> population(std::string_view tracker);

/// That of one measure. Of a plugin's, nothing is known but how these values of one signer spread.
Population population_of(Measure measure, std::string_view tracker, const Series& values = {});

/// The same for the mean of the four brow heights.
Population brow_height_population(std::string_view tracker);

/// For kYaw, kPitch or kRoll.
NeutralPrior rest_pose_prior(Measure angle);

}  // namespace facetier
