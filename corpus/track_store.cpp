#include "corpus/track_store.h"

#include "core/tracking/track_video.h"
#include "corpus/file_kinds.h"
#include "corpus/saved_signals.h"
#include "formats/openface/openface.h"
#include "formats/tracks/track_file.h"

namespace facetier {
namespace fs = std::filesystem;

fs::path TrackStore::file_for(const Camera& camera, const fs::path& base) const {
  const bool usual = is_table(camera.file) || tracker_.kind() == kMeshKind;
  return with_suffix(base, usual ? ".tracks" : fmt::format(".{}.tracks", tracker_.kind()));
}

std::shared_ptr<const Track> TrackStore::open_if_current(const fs::path& file, const Camera& camera,
                                                         const Source& source) const {
  if (!is_tracks_file(file)) return nullptr;
  try {
    auto track = std::make_shared<const TrackFile>(file);
    if (track->info().source_fingerprint != source.fingerprint ||
        !track->info().tracker.ends_with(is_table(camera.file) ? kOpenFaceVersion : tracker_.id()))
      return nullptr;
    // Reading it through finds damage while tracking again can still mend it.
    for_each_face(*track, {}, [](const Face&) {});
    return track;
  } catch (const NewerFormat&) {
    if (file == file_for(camera, camera.output_base)) throw;
  } catch (const FileError&) {
    return nullptr;
  }
  return nullptr;
}

/// Also without any face, so that a resumed run does not search the video again.
bool TrackStore::track(const Camera& camera, const Tracked& tracked, const TrackNeeds& needs,
                       const JobContext& job) const {
  PendingFile file(tracked.file);
  TrackWriter writer(file);
  const FaceSink sink = [&](const Face& face) { writer.add(face); };
  const bool table = is_table(camera.file);
  std::optional<TrackInfo> info;
  if (table) info = read_openface(camera.file, sink);
  else if (!tracked.track)
    info = track_video(camera.file, tracker_.model(), needs, job.threads, sink, job.progress);
  else
    info = extend_track(camera.file, *tracked.track, tracker_.model(), needs, job.threads, sink,
                        job.progress);
  if (!info) return false;
  if (!table && !tracker_.warning().empty() && !info->people.empty())
    info->warnings.emplace_back(tracker_.warning());
  info->source_fingerprint = tracked.source.fingerprint;
  writer.finish(*std::move(info));
  file.commit();
  return true;
}

Tracked TrackStore::take_as_they_are(const Camera& camera) const {
  Tracked tracked{camera.number, camera.file, Source::of(camera.file), true,
                  std::make_shared<const TrackFile>(camera.file)};
  const TrackInfo& info = tracked.track->info();
  if (info.image_width > 0 && landmark_kind(info.tracker) != tracker_.kind())
    throw FileError(camera.file, "holds landmarks from {}; choose the same with --tracker",
                    landmark_kind(info.tracker));
  return tracked;
}

Tracked TrackStore::find_or_make(const Bundle& bundle, const Camera& camera,
                                 const JobContext& job) const {
  Tracked tracked{camera.number, file_for(camera, camera.output_base), Source::of(camera.file)};
  std::vector<fs::path> bases{camera.output_base,
                              camera.output_base.parent_path() / recording_name(camera.file)};
  if (bundle.last_run) bases.push_back(camera_base(bundle.last_run->base(), camera));
  for (const fs::path& folder : folders_) bases.push_back(folder / recording_name(camera.file));
  fs::path found;
  for (auto base = bases.begin(); !tracked.track && base != bases.end(); ++base) {
    if (std::find(bases.begin(), base, *base) == base)
      tracked.track = open_if_current(found = file_for(camera, *base), camera, tracked.source);
  }
  tracked.reused = tracked.track != nullptr;
  const TrackNeeds needs{tracker_.extractors, !bundle.signer_ids.empty()};
  const bool whole =
      tracked.reused && (is_table(camera.file) || needs.are_met_by(tracked.track->info()));
  if (whole && (found == tracked.file || found_ == Found::kUsedThere)) {
    tracked.file = found;
    return tracked;
  }
  if (!is_tracks_file(tracked.file)) Ledger(camera.output_base).require_writable(tracked.file);
  if (whole) copy_whole_file(found, tracked.file);
  while (!whole && !track(camera, tracked, needs, job)) {
    tracked.track.reset();
    tracked.reused = false;
  }
  tracked.track = std::make_shared<const TrackFile>(tracked.file);
  return tracked;
}

Tracked TrackStore::get(const Bundle& bundle, const Camera& camera, const JobContext& job) const {
  Tracked tracked =
      is_tracks(camera.file) ? take_as_they_are(camera) : find_or_make(bundle, camera, job);
  if (const TrackInfo& info = tracked.track->info(); info.people.empty()) {
    throw FileError(camera.file, "no face was found in its {} frames{}", info.times.size(),
                    !info.warnings.empty()      ? "; " + info.warnings.back()
                    : has_pictures(camera.file) ? "; if the picture is upside down, turn it first"
                                                : "");
  }
  return tracked;
}

std::vector<Tracked> TrackStore::get_all(const Bundle& bundle, std::vector<std::string>& warnings,
                                         const JobContext& job) const {
  std::vector<Tracked> all;
  const size_t count = bundle.cameras.size();
  for (size_t i = 0; i < count; ++i) {
    try {
      all.push_back(get(bundle, bundle.cameras[i], job.step(i, count)));
    } catch (const FileError& fault) {
      if (all.empty() && i + 1 == count) throw;
      warnings.push_back(fmt::format("no tiers from {}", fault.what()));
    }
  }
  return all;
}

double size_of(const Bundle& bundle) {
  double size = 1;
  for (const Camera& camera : bundle.cameras) {
    std::error_code error;
    const std::uintmax_t bytes = fs::file_size(camera.file, error);
    size += error ? 0 : static_cast<double>(bytes);
  }
  return size;
}

}  // namespace facetier
