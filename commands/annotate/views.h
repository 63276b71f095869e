#pragma once

#include "commands/annotate/annotate.h"
#include "commands/annotate/annotated.h"
#include "commands/annotate/task.h"
#include "core/profile/profile_builder.h"
#include "corpus/tracks.h"

namespace facetier {

/// One tracked video of a document, with those in it who get tiers.
struct View {
  Camera camera;
  std::shared_ptr<const Track> track;
  std::filesystem::path tracks_file;
  Source source;
  /// Named by their place: "S1", "S2"...
  std::vector<Signer> signers;
  /// For each of them, once annotated: in the video's own time, and with the annotators' labels.
  std::vector<SignerAnnotations> annotations;
  /// For each of them, the share of frames with a hand before the face.
  std::vector<float> shares_hidden;

  [[nodiscard]] std::vector<Person> people() const;
  [[nodiscard]] Annotated::Faces faces_of(const Person& person) const;

  /// Adds one of its signers to a profile in the making. `neutral` is in the document's time.
  void add_evidence(ProfileBuilder& builder, const Observation& seen,
                    const std::optional<TimeSpan>& neutral) const;
};

/// Throws a FileError if a document has several videos, and should be one person's.
void require_one_person(const Document& document, const AnnotateOptions& options);

/// The task's videos that show someone who is to be annotated. Throws a FileError if there is none,
/// or if it cannot be told who is who.
std::vector<View> open_views(const Task& task, const AnnotateOptions& options);

}  // namespace facetier
