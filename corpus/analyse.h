#pragma once

#include "core/profile/profile_builder.h"
#include "corpus/analyser.h"
#include "corpus/track_store.h"

namespace facetier {

/// One signer in one camera, and all that has been found of them.
struct Signer {
  Camera camera;
  Tracked tracked;
  Person person;
  /// "S1", "S2"..., and what the user calls them.
  std::string place;
  std::string name;

  // In the video's own time, and with the annotators' labels.
  Observation seen;
  SignerProfile profile;
  Annotations annotations;

  [[nodiscard]] const Track& track() const { return *tracked.track; }
  [[nodiscard]] Recording recording(const StateModels& models) const {
    return {track(), person, seen, profile, models};
  }
};

/// A track's signers from the picture's left. With `all_faces`, passers-by and pictures follow.
std::vector<Person> people_in(const TrackInfo& track, bool all_faces = false);

/// For a file with this many signers.
FileError no_such_signer(const std::filesystem::path& file, const std::string& name, size_t count);

/// Everyone in a bundle's tracked cameras, camera by camera, not yet analysed.
std::vector<Signer> find_signers(const Bundle& bundle, std::span<const Tracked> tracks,
                                 bool all_faces = false);
/// Leaves only the bundle's chosen signer, if it has one. Throws a FileError if there is no such.
void keep_chosen(std::vector<Signer>& signers, const Bundle& bundle);
std::vector<std::span<Signer>> by_camera(std::span<Signer> signers);
std::vector<std::string> places_of(std::span<const Signer> signers);

/// One profile from the recordings of one person.
class ProfilePool {
 public:
  /// Of a signer who has been observed. `neutral` is in annotation time. A profile fits one kind of
  /// landmarks, so those of another kind than the first are passed over.
  void add(const Signer& signer, const std::optional<TimeSpan>& neutral = {});
  [[nodiscard]] bool empty() const { return tracker_.empty(); }
  [[nodiscard]] SignerProfile build() const { return builder_.build(); }

 private:
  ProfileBuilder builder_;
  std::string tracker_;
};

/// How far to go. Each step needs those before it.
enum class Depth : std::uint8_t { kObservation, kProfile, kSignals, kTiers };

struct Analysis {
  Depth depth = Depth::kTiers;
  /// Null for one from this recording, or from its `neutral` stretch.
  const SignerProfile* profile = nullptr;
  std::optional<TimeSpan> neutral;
  /// As `Recording::word_spans`.
  const std::vector<TimeSpan>* words = nullptr;
};

/// The one way from tracks to annotations. A signer who has been observed is not observed again.
void analyse(Signer& signer, const Analyser& analyser, const Analysis& analysis,
             const JobContext& job = {});

}  // namespace facetier
