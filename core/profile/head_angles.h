#pragma once

#include "core/profile/signer_profile.h"

namespace facetier {

/// Yaw, pitch and roll in each frame, in degrees.
using AngleSeries = std::array<Series, 3>;

/// The angles as users get them: smoothed, and with each change of pitch at its true size. The
/// measure `kPitch` stays as the tracker sees it, since profiles are stored in its terms.
AngleSeries head_angles(const Observation& seen);

/// Those angles as a camera would see them that stood level before the signer at rest.
AngleSeries angles_from_rest(const Observation& seen, const SignerProfile& profile,
                             const AngleSeries& angles);

}  // namespace facetier
