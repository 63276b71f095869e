#include "commands/annotate/views.h"

#include "core/base/error.h"
#include "formats/tracks/track_file.h"

namespace facetier {
namespace {

bool is_one_persons(const Document& document, const AnnotateOptions& options) {
  return document.signers.contains("") || !options.profile.empty();
}

/// Whether a table or a folder has given the document's only signer an id.
bool has_named_signer(const Document& document) {
  return !document.signer_at("").value_or("").empty();
}

std::string_view or_by_table(const Document& document) {
  return !has_named_signer(document)
             ? ""
             : ", or list each signer in a table of recordings, with a column `position`";
}

std::vector<Signer> chosen_signers(const Document& document, const View& view,
                                   const AnnotateOptions& options) {
  const Camera& camera = view.camera;
  std::vector<Signer> signers = signers_of(view.track->info(), options.all_faces);
  const size_t count = signers.size();
  for (size_t i = 0; i < count; ++i) signers[i].name = camera.signer_id(i, count);
  // Pooled recordings may show the signer alone in some, and beside someone in others.
  const bool pooled_alone = (options.same_signer || has_named_signer(document)) && count == 1;
  if (!options.signer.empty() && (!pooled_alone || camera.one_of_several)) {
    std::erase_if(signers, [&](const Signer& signer) { return signer.name != options.signer; });
    if (signers.empty() && !camera.one_of_several)
      throw no_such_signer(camera.input.file, options.signer, count);
  }
  if (signers.size() > 1 && is_one_persons(document, options)) {
    throw FileError(
        camera.input.file,
        "shows {} signers, and a profile is one person's; choose one with --signer {} to {}{}",
        count, signers.front().name, signers.back().name, or_by_table(document));
  }
  return signers;
}

}  // namespace

std::vector<Person> View::people() const {
  std::vector<Person> all(signers.size());
  std::ranges::transform(signers, all.begin(), &Signer::person);
  return all;
}

Annotated::Faces View::faces_of(const Person& person) const {
  const std::vector<Signer> all = signers_of(track->info(), true);
  const auto own = std::ranges::find(all, person.tracklets,
                                     [](const Signer& one) { return one.person.tracklets; });
  return {std::filesystem::absolute(tracks_file), own->name, source.fingerprint};
}

void View::add_evidence(ProfileBuilder& builder, const Observation& seen,
                        const std::optional<TimeSpan>& neutral) const {
  std::optional<TimeSpan> in_video;
  if (neutral) {
    in_video = neutral->later(camera.origin);
    const FrameRange frames = seen.timeline.frames(*in_video);
    if (std::ranges::none_of(std::span(seen.measures[kYaw]).subspan(frames.begin, frames.size()),
                             is_known)) {
      throw FileError(camera.input.file,
                      "the face is not seen between {} and {}, which was given as neutral",
                      clock_time(neutral->start), clock_time(neutral->end));
    }
  }
  builder.add(seen, in_video);
}

void require_one_person(const Document& document, const AnnotateOptions& options) {
  if (document.cameras.size() > 1 && !options.same_signer && is_one_persons(document, options)) {
    throw FileError(document.file,
                    "links {} videos, and a profile is one person's; choose one with --video{}",
                    document.cameras.size(), or_by_table(document));
  }
}

std::vector<View> open_views(const Task& task, const AnnotateOptions& options) {
  const Document& document = task.document;
  std::vector<View> views;
  std::set<std::string> places;
  for (const SavedTrack& saved : task.tracks) {
    View view{document.cameras.at(saved.camera), std::make_shared<const TrackFile>(saved.file),
              saved.file, saved.source};
    if (view.track->info().source_fingerprint != saved.source.fingerprint)
      throw FileError(saved.file, "was replaced by another run just now; run again");
    view.signers = chosen_signers(document, view, options);
    for (const Signer& signer : view.signers) places.insert(signer.name);
    if (!view.signers.empty()) views.push_back(std::move(view));
  }
  if (views.empty()) throw FileError(document.file, "has no signer {}", options.signer);
  for (const auto& [place, id] : document.signers) {
    // With someone missing, the others' places may not be the ones that the table means.
    if (!place.empty() && options.signer.empty() && !places.contains(place))
      throw FileError(document.file, "has no signer {}, where the table puts {}", place, id);
  }
  return views;
}

}  // namespace facetier
