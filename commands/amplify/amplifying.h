#pragma once

#include "core/profile/signer_profile.h"
#include "corpus/tracks.h"
#include "preview/amplified_video.h"

namespace facetier {

inline constexpr float kDefaultGain = 1.5F;
inline constexpr std::string_view kAmplifiedEnding = ".amplified.mp4";

/// Throws a UsageError that names the option, unless this is a gain that can be used.
void check_gain(std::string_view option, float gain);

/// None for an empty path. Throws a FileError unless the profile has a lip model made from video.
std::optional<SignerProfile> load_video_profile(const std::filesystem::path& file,
                                                const Tracker& tracker);

/// Adds NAME.amplified.mp4 at the default gain, and gives its path. Without a profile, each person
/// gets a lip model from this recording.
std::filesystem::path add_amplified_video(OutputSet& outputs, const Input& input,
                                          const Track& track, std::span<const Person> people,
                                          const std::optional<SignerProfile>& profile,
                                          const JobContext& job);

/// With the profile's lip model, or else with one from this recording.
AmplifiedSigner amplified_signer(const Track& track, const Person& person,
                                 const std::optional<SignerProfile>& profile);

/// The whole picture at its own size.
Panel scene_panel(const Track& track, std::optional<Gains> gains);

}  // namespace facetier
