#pragma once

#include <Eigen/Core>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/timeline/series.h"
#include "core/timeline/tier.h"

namespace facetier {

/// What the annotators say of one signer in one recording.
struct Annotations {
  std::map<std::string, Series, std::less<>> signals;
  std::vector<Tier> tiers;
  /// Limits of this recording that the user should know of.
  std::vector<std::string> warnings;
  /// A column for each frame, with NaN where it is unknown.
  std::map<std::string, Eigen::MatrixXf, std::less<>> vectors;

  /// Throws std::out_of_range if there is none of that name.
  [[nodiscard]] const Series& signal(std::string_view id) const;
  [[nodiscard]] const Tier& tier(std::string_view id) const;
};

/// A signer with their annotations, as the file formats take them.
struct SignerAnnotations {
  /// "S1", "S2"...
  std::string name;
  Timeline timeline;
  Annotations annotations;

  /// The name of a tier or curve in ELAN: "brows@S1".
  [[nodiscard]] std::string qualified(std::string_view id) const {
    return std::string(id) + '@' + name;
  }
};

}  // namespace facetier
