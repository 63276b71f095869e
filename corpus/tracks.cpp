#include "corpus/tracks.h"

#include "core/base/error.h"
#include "core/tracking/track_video.h"
#include "formats/openface/openface.h"
#include "formats/tracks/track_file.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

fs::path tracks_file(const Input& input, const Tracker& tracker) {
  const bool usual = is_table(input.file) || tracker.kind() == kMeshKind;
  return with_suffix(input.output_base,
                     usual ? ".tracks" : fmt::format(".{}.tracks", tracker.kind()));
}

std::shared_ptr<const Track> open_if_current(const Input& input, const Tracker& tracker,
                                             const Source& source) {
  const std::string_view id = is_table(input.file) ? kOpenFaceVersion : tracker.id();
  try {
    auto track = std::make_shared<const TrackFile>(tracks_file(input, tracker));
    if (track->info().source_fingerprint != source.fingerprint ||
        !track->info().tracker.ends_with(id))
      return nullptr;
    // Reading it through finds damage while tracking again can still mend it.
    for_each_face(*track, {}, [](const Face&) {});
    return track;
  } catch (const FileError&) {
    return nullptr;
  }
}

PendingFile pending_tracks(const Input& input, const fs::path& file) {
  if (!is_tracks_file(file)) OutputSet(input.output_base).require_writable(file);
  return PendingFile(file);
}

/// An EAF's outputs often lie beside its video's own, under another name, and need the same tracks.
bool copy_videos_tracks(const Input& input, const Tracker& tracker, const Tracked& tracked) {
  const Input alone{input.file, input.output_base.parent_path() / recording_name(input.file)};
  if (alone.output_base == input.output_base || !open_if_current(alone, tracker, tracked.source))
    return false;
  PendingFile file = pending_tracks(input, tracked.file);
  file.close();
  std::error_code error;
  fs::copy_file(tracks_file(alone, tracker), file.temporary(), fs::copy_options::overwrite_existing,
                error);
  if (!error) file.commit();
  return !error;
}

/// Also without any face, so that a resumed run does not search the video again.
void save_tracks(const Input& input, const Tracker& tracker, const Tracked& tracked,
                 const JobContext& job) {
  require_real_video(input.file);
  PendingFile file = pending_tracks(input, tracked.file);
  TrackWriter writer(file);
  const FaceSink sink = [&](const Face& face) { writer.add(face); };
  TrackInfo info = is_table(input.file)
                       ? read_openface(input.file, sink)
                       : track_video(input.file, tracker.model(), job.threads, sink, job.progress);
  if (!is_table(input.file) && !tracker.warning().empty() && !info.people.empty())
    info.warnings.emplace_back(tracker.warning());
  info.source_fingerprint = tracked.source.fingerprint;
  writer.finish(std::move(info));
  file.commit();
}

}  // namespace

Tracked track_input(const Input& input, const Tracker& tracker, const JobContext& job) {
  Tracked tracked{.file = tracks_file(input, tracker), .source = Source::of(input.file)};
  tracked.track = open_if_current(input, tracker, tracked.source);
  if (!tracked.track && copy_videos_tracks(input, tracker, tracked))
    tracked.track = open_if_current(input, tracker, tracked.source);
  tracked.reused = tracked.track != nullptr;
  if (!tracked.reused) {
    save_tracks(input, tracker, tracked, job);
    tracked.track = std::make_shared<const TrackFile>(tracked.file);
  }
  if (const TrackInfo& info = tracked.track->info(); info.people.empty()) {
    throw FileError(input.file, "no face was found in its {} frames{}", info.times.size(),
                    info.warnings.empty() ? "" : "; " + info.warnings.back());
  }
  return tracked;
}

bool has_current_tracks(const Input& input, const Tracker& tracker) {
  return is_tracks_file(tracks_file(input, tracker)) &&
         open_if_current(input, tracker, Source::of(input.file)) != nullptr;
}

std::vector<double> input_sizes(std::span<const Input> inputs) {
  std::vector<double> sizes;
  for (const Input& input : inputs) {
    std::error_code error;
    const std::uintmax_t bytes = fs::file_size(input.file, error);
    sizes.push_back(error ? 1 : static_cast<double>(bytes) + 1);
  }
  return sizes;
}

std::vector<Signer> signers_of(const TrackInfo& track, bool all_faces) {
  std::vector<Signer> signers;
  for (const bool signing : {true, false}) {
    for (const Person& person : track.people) {
      if ((person.role == Role::kSigner) == signing && (signing || all_faces)) {
        signers.push_back({fmt::format("S{}", signers.size() + 1), person});
      }
    }
  }
  return signers;
}

FileError no_such_signer(const fs::path& file, const std::string& name, size_t count) {
  return {file, "has no signer {}; it has {}", name,
          count == 1 ? "only S1" : fmt::format("S1 to S{}, from the picture's left", count)};
}

}  // namespace facetier
