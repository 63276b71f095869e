#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "core/annotation/annotations.h"

namespace facetier {

struct Signer;

struct SignerSummary {
  std::string name;
  /// Of the decoded frames.
  double share_tracked = 0;
  /// Of those frames too, with a hand before the face. Unknown if the tracker cannot tell.
  float share_hidden = 0;
  /// In pixels; unknown if the faces do not come from a picture.
  float face_size = 0;
  /// By tier, without `unknown` and `hidden`.
  std::vector<std::pair<std::string, size_t>> events;
  /// The tiers that are nothing else throughout.
  std::set<std::string> unknown_tiers;
  /// The time in which a hand covers the most covered part of the face.
  Milliseconds hidden = 0;
  /// By tier, the share of the annotated time in which it is neither `unknown` nor `hidden`.
  std::vector<std::pair<std::string, double>> known;
  /// Why much is not known, and what would help; may be empty.
  std::string advice;

  /// The mean over the tiers.
  [[nodiscard]] double share_known() const;
};

/// What became of one input.
struct InputSummary {
  std::filesystem::path input;
  /// Its outputs' path, without their endings.
  std::filesystem::path output_base;
  /// Names the file and the cause; empty if the input was done.
  std::string error;
  size_t frames = 0;
  Milliseconds duration = 0;
  bool reused_tracks = false;
  /// An earlier run had written the same, so nothing was done.
  bool up_to_date = false;
  std::vector<SignerSummary> signers;
  /// Each face that got no tiers, and why.
  std::vector<std::string> left_out;
  std::vector<std::string> warnings;
  /// Of the run as a whole; the first input carries them.
  std::vector<std::string> corpus_warnings;
  /// What else was done or left, in words.
  std::vector<std::string> notes;
  std::vector<std::filesystem::path> files;
  /// Whether made now or reused.
  std::vector<std::filesystem::path> tracks;

  /// Adds all that the signers' tracks tell, and their annotations as they are written.
  void describe(std::span<const Signer> analysed, std::span<const SignerAnnotations> written,
                std::span<const TimeSpan> wanted);

  /// The warnings, the faces that were left out, and the advice if little is known.
  [[nodiscard]] std::vector<std::string> remarks(bool with_advice) const;
  /// What was done, for a person to read.
  [[nodiscard]] std::string text(bool with_signers) const;
};

}  // namespace facetier
