#include "app/run/amplifying.h"

#include "core/base/error.h"
#include "core/base/installation.h"
#include "core/media/crop.h"
#include "core/profile/lip_evidence.h"

namespace facetier {

void run_job(int threads, const Progress& progress,
             const std::function<void(const JobContext&)>& job) {
  with_threads(threads, [&] { run_jobs(std::array{1.0}, progress, job); });
}

std::string outcome_text(std::span<const std::string> warnings,
                         std::span<const std::filesystem::path> files) {
  std::string text;
  for (const std::string& warning : warnings) text += fmt::format("warning: {}\n", warning);
  for (const std::filesystem::path& file : files) text += fmt::format("wrote {}\n", utf8(file));
  return text;
}

void check_gain(std::string_view option, float gain) {
  constexpr float kMostGain = 4;
  if (!(gain >= 0 && gain <= kMostGain))
    throw UsageError("{} must lie between 0 and {}", option, kMostGain);
}

Input video_input(const std::filesystem::path& video, const std::filesystem::path& folder) {
  require_file(video);
  if (is_table(video)) throw FileError(video, "is a table, which has no picture; name the video");
  Input input = find_inputs({&video, 1}, folder).at(0);
  if (!input.fault.empty()) throw std::runtime_error(input.fault);
  return input;
}

std::pair<Tracked, Progress> track_first(const Input& input, const Tracker& tracker,
                                         const JobContext& job) {
  constexpr double kTrackingShare = 0.5;
  const Tracked tracked = track_input(
      input, tracker, {job.index, job.threads, part_of(job.progress, 0, kTrackingShare)});
  return {tracked, part_of(job.progress, tracked.reused ? 0 : kTrackingShare, 1)};
}

std::vector<Signer> signers_named(const Input& input, const Track& track, const std::string& name,
                                  bool saved_profile) {
  std::vector<Signer> signers = signers_of(track.info());
  const size_t count = signers.size();
  if (!name.empty()) std::erase_if(signers, [&](const Signer& one) { return one.name != name; });
  if (signers.empty()) throw FileError(input.file, "has no signer {}; it has {}", name, count);
  if (saved_profile && signers.size() > 1)
    throw FileError(input.file,
                    "shows {} signers, and a lip model is one person's; choose one with --signer",
                    count);
  return signers;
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
