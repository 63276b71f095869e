#include "commands/amplify/amplifying.h"

#include "core/media/crop.h"
#include "core/profile/lip_model.h"
#include "corpus/file_kinds.h"

namespace facetier {
namespace fs = std::filesystem;

void check_gain(std::string_view option, float gain) {
  constexpr float kMostGain = 4;
  if (!(gain >= 0 && gain <= kMostGain))
    throw UsageError("{} must lie between 0 and {}", option, kMostGain);
}

std::vector<AmplifiedSigner> amplified(std::span<const Signer> signers) {
  std::vector<AmplifiedSigner> all;
  for (const Signer& one : signers)
    all.emplace_back(one.track(), one.person, one.seen, one.profile.lips);
  return all;
}

Panel scene_panel(const Track& track, std::optional<Gains> gains) {
  return {{{}, even_size({track.info().image_width, track.info().image_height})}, {}, gains};
}

Showing::Showing(const Bundle& bundle, const Analyser& analyser, const TrackStore& store,
                 const fs::path& profile, Depth depth, const JobContext& whole, Report& report) {
  constexpr double kTrackingShare = 0.5;
  std::optional<SignerProfile> saved;
  if (!profile.empty() &&
      (!saved.emplace(SignerProfile::load(profile)).lips || !saved->lips->appearance))
    throw FileError(profile, "holds no lip model made from video; save one with --save-profile");
  for (const Camera& camera : bundle.cameras) {
    if (!has_pictures(camera.file))
      throw FileError(camera.file, "is {}, which has no picture",
                      is_table(camera.file) ? "a table" : "a file of tracks");
  }
  std::vector<std::string> warnings = bundle.warnings;
  const std::vector<Tracked> tracks =
      store.get_all(bundle, warnings, whole.part(0, kTrackingShare));
  for (const Tracked& tracked : tracks) {
    std::ranges::copy(tracked.track->info().warnings, std::back_inserter(warnings));
    if (!tracked.reused) report.wrote({tracked.file});
  }
  report.warn(warnings);
  job = whole.part(std::ranges::all_of(tracks, &Tracked::reused) ? 0 : kTrackingShare, 1);

  signers = find_signers(bundle, tracks);
  places = places_of(signers);
  keep_chosen(signers, bundle);
  if (saved && signers.size() > 1)
    throw FileError(bundle.file,
                    "shows {} signers, and a lip model is one person's; choose one with --signer",
                    signers.size());
  for (Signer& signer : signers) analyse(signer, analyser, {depth, saved ? &*saved : nullptr}, job);
}

}  // namespace facetier
