#pragma once

#include "core/annotation/annotations.h"
#include "core/face/track.h"
#include "formats/named_tier.h"

namespace facetier {

/// All that was found in one input, in its EAF's time and under the user's names.
struct Annotated {
  /// The linguist's EAF, or else the recording.
  std::filesystem::path file;
  std::vector<SignerAnnotations> signers;
  /// "S1", "S2"... for each signer, whatever the user calls them.
  std::vector<std::string> signer_ids;
  struct Faces {
    std::filesystem::path tracks;
    /// Among those of `signers_of` with all faces.
    std::string name;
    /// Of the video, to tell that the tracks are still the same.
    std::string fingerprint;
  };
  /// Where each signer's landmarks are.
  std::vector<Faces> faces;
  std::vector<NamedTier> tiers;
  Milliseconds duration = 0;

  struct Video {
    std::filesystem::path file;
    Milliseconds origin = 0;
  };
  /// Each has the offset of the video that it was made from.
  std::vector<Video> amplified;
};

}  // namespace facetier
