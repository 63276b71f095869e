#include "commands/amplify/amplifying.h"

#include "core/base/error.h"
#include "core/base/installation.h"
#include "core/media/crop.h"
#include "core/profile/lip_evidence.h"

namespace facetier {

void check_gain(std::string_view option, float gain) {
  constexpr float kMostGain = 4;
  if (!(gain >= 0 && gain <= kMostGain))
    throw UsageError("{} must lie between 0 and {}", option, kMostGain);
}

std::optional<SignerProfile> load_video_profile(const std::filesystem::path& file,
                                                const Tracker& tracker) {
  if (file.empty()) return std::nullopt;
  SignerProfile profile = SignerProfile::load(file);
  if (!profile.lips || !profile.lips->appearance)
    throw FileError(file, "holds no lip model made from video; save one with --save-profile");
  if (profile.tracker != tracker.kind())
    throw FileError(file, "is a profile of landmarks from {}, not from {}", profile.tracker,
                    tracker.kind());
  return profile;
}

std::filesystem::path add_amplified_video(OutputSet& outputs, const Input& input,
                                          const Track& track, std::span<const Person> people,
                                          const std::optional<SignerProfile>& profile,
                                          const JobContext& job) {
  std::vector<AmplifiedSigner> signers;
  for (const Person& person : people) signers.push_back(amplified_signer(track, person, profile));
  PendingFile& file = outputs.add(with_suffix(input.output_base, kAmplifiedEnding));
  write_amplified_video(
      file, input.file, track, signers,
      {.panels = {scene_panel(track, Gains{kDefaultGain, kDefaultGain})}, .threads = job.threads},
      job.progress);
  return file.target();
}

AmplifiedSigner amplified_signer(const Track& track, const Person& person,
                                 const std::optional<SignerProfile>& profile) {
  const Observation seen =
      observe(track, person, PoseModel::load(installed_model("pose.json")), false);
  return {track, person, seen, profile ? profile->lips : seen.lips->fit()};
}

Panel scene_panel(const Track& track, std::optional<Gains> gains) {
  return {{{}, even_size({track.info().image_width, track.info().image_height})}, {}, gains};
}

}  // namespace facetier
