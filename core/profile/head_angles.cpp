#include "core/profile/head_angles.h"

namespace facetier {
namespace {

/// Keeps 97% of a shake at four cycles a second.
constexpr Milliseconds kSmoothing = 85;

/// The regression has set the recording's usual pitch right, so that stays as it is.
Series true_pitch(const Observation& seen, const Series& yaw, const Series& pitch) {
  const PitchResponse response = seen.pitch_response;
  const float usual = median(seen.measures[kPitch]);
  const float usual_sag = response.sag(median(seen.measures[kYaw]));
  return combine(
      [&](float turn, float seen_pitch) {
        return usual + response.gain * (seen_pitch + response.sag(turn) - usual_sag - usual);
      },
      yaw, pitch);
}

}  // namespace

AngleSeries head_angles(const Observation& seen) {
  const auto smoothed = [&](const Series& angle) {
    return smooth(seen.timeline, angle, kSmoothing);
  };
  const Series& yaw = seen.measures[kYaw];
  return {smoothed(yaw), smoothed(true_pitch(seen, yaw, seen.measures[kPitch])),
          smoothed(seen.measures[kRoll])};
}

AngleSeries angles_from_rest(const Observation& seen, const SignerProfile& profile,
                             const AngleSeries& angles) {
  const Series rest_yaw = profile.rest_angle(seen, kYaw);
  const Series rest_pitch = true_pitch(seen, rest_yaw, profile.rest_angle(seen, kPitch));
  const Series rest_roll = profile.rest_angle(seen, kRoll);
  AngleSeries result = angles;
  for (size_t i = 0; i < rest_yaw.size(); ++i) {
    if (!is_known(angles[0][i])) continue;
    // The neck turns about the vertical however the chin is held, so pitch is only subtracted.
    const HeadAngles own = HeadAngles::of(
        HeadAngles{rest_yaw[i], 0, rest_roll[i]}.rotation().transpose() *
        HeadAngles{angles[0][i], angles[1][i] - rest_pitch[i], angles[2][i]}.rotation());
    result[0][i] = own.yaw;
    result[1][i] = own.pitch;
    result[2][i] = own.roll;
  }
  return result;
}

}  // namespace facetier
