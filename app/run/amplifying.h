#pragma once

#include "app/run/tracks.h"
#include "core/profile/signer_profile.h"
#include "preview/amplified_video.h"

namespace facetier {

inline constexpr float kDefaultGain = 1.5F;
inline constexpr std::string_view kAmplifiedEnding = ".amplified.mp4";

/// Runs a command's only job, on at most `threads` threads.
void run_job(int threads, const Progress& progress,
             const std::function<void(const JobContext&)>& job);

/// A line for each warning, and for each file that was written.
std::string outcome_text(std::span<const std::string> warnings,
                         std::span<const std::filesystem::path> files);

/// Throws a UsageError that names the option, unless this is a gain that can be used.
void check_gain(std::string_view option, float gain);

/// The one video that a command works on, with its outputs in `folder`. Throws a FileError if the
/// file is no video.
Input video_input(const std::filesystem::path& video, const std::filesystem::path& folder);

/// Tracks a video if need be, and gives what is left of the job's progress.
std::pair<Tracked, Progress> track_first(const Input& input, const Tracker& tracker,
                                         const JobContext& job);

/// All signers, or with a name only that one. With a saved profile, there must be just one.
std::vector<Signer> signers_named(const Input& input, const Track& track, const std::string& name,
                                  bool saved_profile);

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
