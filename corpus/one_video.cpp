#include "corpus/one_video.h"

#include "core/base/error.h"
#include "core/base/files.h"

namespace facetier {

Input video_input(const std::filesystem::path& video, const std::filesystem::path& folder,
                  const Tracker& tracker) {
  require_file(video);
  if (is_table(video)) throw FileError(video, "is a table, which has no picture; name the video");
  Input plain{video, (folder / recording_name(video)).lexically_normal()};
  // The outputs of that name may be those of an EAF that links the video.
  const bool of_eaf = is_eaf(utf8_path(OutputSet(plain.output_base).source().path));
  if (of_eaf && has_current_tracks(plain, tracker)) return plain;
  return {video, Namer(folder).base_for({video})};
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
  if (signers.empty()) throw no_such_signer(input.file, name, count);
  if (saved_profile && signers.size() > 1)
    throw FileError(input.file,
                    "shows {} signers, and a lip model is one person's; choose one with --signer",
                    count);
  return signers;
}

void claim_for(OutputSet& outputs, const Source& video) {
  if (!is_eaf(utf8_path(outputs.source().path))) outputs.set_source(video);
}

}  // namespace facetier
