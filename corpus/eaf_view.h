#pragma once

#include "core/timeline/tier.h"
#include "corpus/cameras.h"

namespace facetier {

/// An EAF's tiers in the time of one of its recordings.
struct EafView {
  /// A video, or an OpenFace table. Empty if the EAF links none, and none of its name is beside it.
  std::filesystem::path recording;
  std::vector<Tier> tiers;
  /// The time in the recording at which the EAF's own time starts.
  Milliseconds time_origin = 0;
  /// By the name that a signer was given, their place: "S1", "S2"...
  std::map<std::string, std::string> places;

  /// Of a document, for one of its cameras.
  static EafView of(const xml::Document& eaf, const Camera& camera);
  /// Of the EAF's first recording that is found.
  static EafView load(const std::filesystem::path& eaf, CameraFinder& finder);
  /// The same for one EAF. Throws a FileError if it has no recording.
  static EafView load_with_video(const std::filesystem::path& eaf,
                                 const std::filesystem::path& media_folder);
  /// Of this video, whatever the EAF links.
  static EafView load(const std::filesystem::path& eaf, const std::filesystem::path& video);

  /// Whose a tier is: "S1" for both "brows@S1" and "brows@anna". Empty if its id does not say.
  [[nodiscard]] std::string place_of(const Tier& tier) const;
  /// "brows@anna" gives "brows@S1".
  [[nodiscard]] std::string with_place(const Tier& tier) const;
};

}  // namespace facetier
