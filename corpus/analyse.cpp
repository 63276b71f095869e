#include "corpus/analyse.h"

#include "corpus/file_kinds.h"
#include "formats/tracks/track_file.h"
#include "mouthing/footage.h"

namespace facetier {
namespace fs = std::filesystem;

std::vector<Person> people_in(const TrackInfo& track, bool all_faces) {
  std::vector<Person> people = track.people;
  const auto others = std::ranges::stable_partition(
      people, [](const Person& person) { return person.role == Role::kSigner; });
  if (!all_faces) people.erase(others.begin(), others.end());
  return people;
}

FileError no_such_signer(const fs::path& file, const std::string& name, size_t count) {
  return {file, "has no signer {}; it has {}", name,
          count == 1 ? "only S1" : fmt::format("S1 to S{}, from the picture's left", count)};
}

std::vector<Signer> find_signers(const Bundle& bundle, std::span<const Tracked> tracks,
                                 bool all_faces) {
  std::vector<Signer> signers;
  for (Tracked tracked : tracks) {
    if (!tracked.track) tracked.track = std::make_shared<const TrackFile>(tracked.file);
    const Camera& camera = *std::ranges::find(bundle.cameras, tracked.camera, &Camera::number);
    if (tracked.track->info().source_fingerprint != tracked.source.fingerprint &&
        !is_tracks(camera.file))
      throw FileError(tracked.file, "was replaced by another run just now; run again");
    const std::vector<Person> people = people_in(tracked.track->info(), all_faces);
    for (size_t i = 0; i < people.size(); ++i) {
      const std::string place = camera.place(i, people.size());
      const bool alone = people.size() == 1 || place == bundle.signer;
      signers.push_back({camera, tracked, people[i], place, bundle.name_at(place, alone)});
    }
  }
  return signers;
}

void keep_chosen(std::vector<Signer>& signers, const Bundle& bundle) {
  if (bundle.signer.empty()) return;
  const size_t count = signers.size();
  std::erase_if(signers, [&](const Signer& signer) { return signer.place != bundle.signer; });
  if (!signers.empty()) return;
  if (!bundle.cameras[0].one_of_several)
    throw no_such_signer(bundle.cameras[0].file, bundle.signer, count);
  throw FileError(bundle.file, "has no signer {}", bundle.signer);
}

std::vector<std::span<Signer>> by_camera(std::span<Signer> signers) {
  std::vector<std::span<Signer>> groups;
  while (!signers.empty()) {
    const auto count = std::ranges::count(signers, signers[0].tracked.camera,
                                          [](const Signer& one) { return one.tracked.camera; });
    groups.push_back(signers.first(count));
    signers = signers.subspan(count);
  }
  return groups;
}

std::vector<std::string> places_of(std::span<const Signer> signers) {
  std::vector<std::string> places(signers.size());
  std::ranges::transform(signers, places.begin(), &Signer::place);
  return places;
}

void ProfilePool::add(const Signer& signer, const std::optional<TimeSpan>& neutral) {
  const Observation& seen = signer.seen;
  if (!empty() && seen.tracker != tracker_) return;
  std::optional<TimeSpan> in_video;
  if (neutral) {
    const FrameRange frames =
        seen.timeline.frames(in_video.emplace(neutral->later(signer.camera.origin)));
    if (std::ranges::none_of(std::span(seen.measures[kYaw]).subspan(frames.begin, frames.size()),
                             is_known)) {
      throw FileError(signer.camera.file,
                      "the face is not seen between {} and {}, which was given as neutral",
                      clock_time(neutral->start), clock_time(neutral->end));
    }
  }
  builder_.add(seen, in_video);
  tracker_ = seen.tracker;
}

void analyse(Signer& signer, const Analyser& analyser, const Analysis& analysis,
             const JobContext& job) {
  const fs::path& file = signer.camera.file;
  if (signer.seen.tracker.empty()) signer.seen = analyser.observe(signer.track(), signer.person);
  if (analysis.depth == Depth::kObservation) return;

  ProfilePool own;
  if (analysis.profile == nullptr) own.add(signer, analysis.neutral);
  signer.profile =
      analysis.profile != nullptr ? completed(*analysis.profile, signer.seen) : own.build();
  if (signer.profile.tracker != signer.seen.tracker) {
    throw FileError(file, "has landmarks from {}, but the profile is of landmarks from {}",
                    signer.seen.tracker, signer.profile.tracker);
  }
  if (analysis.depth == Depth::kProfile) return;

  Recording recording = signer.recording(analyser.state_models());
  if (analysis.depth == Depth::kSignals) {
    signer.annotations = analyser.annotators().compute_signals(recording);
    return;
  }
  // Videos to look at may still have to be made.
  constexpr double kShare = 0.1;
  const VideoFootage footage(file, analyser.mirrored(), job.threads,
                             part_of(job.progress, 0, kShare));
  if (has_pictures(file)) recording.footage = &footage;
  recording.word_spans = analysis.words;
  signer.annotations = analyser.annotate(recording);
}

}  // namespace facetier
