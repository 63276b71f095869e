#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "core/profile/observation.h"
#include "core/profile/population.h"

namespace facetier {

struct LipModel;

/// One signer's neutral face, its range, how it seems to change with pose, and the rest pose.
struct SignerProfile {
  static constexpr std::string_view kFormatName = "facetier signer profile";

  struct Norm {
    /// With the head facing the camera. For an angle, its rest value.
    float neutral = 0;
    PoseTerms pose_slopes = PoseTerms::Zero();
    /// All but the extreme 2% of the values at each end lie within these of neutral.
    float lowest = 0;
    float highest = 0;
  };

  /// A profile fits only the kind of landmarks that it was made from.
  std::string tracker;
  /// How much clear recording it rests on.
  float seconds = 0;
  /// Whether the user marked the frames as neutral. If so, the rest pose does not follow the
  /// posture.
  bool marked = false;
  /// By measure.
  std::map<std::string, Norm, std::less<>> norms;
  /// Null if the mouth was never clear.
  std::shared_ptr<const LipModel> lips;

  static SignerProfile load(const std::filesystem::path& file);
  [[nodiscard]] std::string text() const;

  /// All zero for a measure that it lacks.
  [[nodiscard]] Norm norm(Measure measure) const;
  /// How far a measure of the face is from neutral, with the head's pose taken out.
  [[nodiscard]] Series deviation(const Observation& seen, Measure measure) const;

  /// Light and the camera move the brows' landmarks a little from one recording to the next. This
  /// is that shift, found from the mean deviation of the four heights. It is never as large as a
  /// raise.
  [[nodiscard]] float brow_shift(const Observation& seen, const Series& height_deviation) const;

  /// The rest value of kYaw, kPitch or kRoll in each frame. It follows the camera's place in this
  /// recording and the drift of posture over minutes, but not a turn that is held for a sentence.
  [[nodiscard]] Series rest_angle(const Observation& seen, Measure angle) const;
};

}  // namespace facetier
