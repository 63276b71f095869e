#pragma once

#include <span>
#include <vector>

#include "core/timeline/timeline.h"

namespace facetier {

/// What is known of a measure before a signer is seen.
struct NeutralPrior {
  /// Departures from neutral in one direction.
  struct Excursion {
    float size = 0;
    /// The share of the time that signers spend there.
    float share = 0;
  };

  /// The neutral values of different people.
  float mean = 0;
  float between_people = 1;
  /// How much the value wanders while one person's face is at rest.
  float at_rest = 1;
  Excursion up;
  Excursion down;

  /// The probability that a value this far from neutral belongs to a face at rest.
  [[nodiscard]] float probability_of_rest(float deviation) const;
};

/// The likeliest neutral value, given values that each stand for `seconds` of a recording. Unlike
/// their median, it stays put when the face is away from rest most of the time. Unknown values are
/// ignored; with none left, this is the population's mean. `resting_seconds`, if given, is further
/// weight for values that are believed to show rest.
float find_neutral(std::span<const float> values, std::span<const float> seconds,
                   const NeutralPrior& prior, std::span<const float> resting_seconds = {});

/// How much of each frame's time is believed to show rest. Clips mostly start and end there, and
/// in a short clip nothing else tells a raised brow from a high one.
std::vector<float> resting_seconds(const Timeline& timeline);

}  // namespace facetier
