#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "core/annotation/annotations.h"
#include "core/face/track.h"

namespace facetier {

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
  /// Machine tiers that a person had changed, and that were therefore not replaced.
  std::vector<std::string> kept_tiers;
  /// What else was done or left, in words.
  std::vector<std::string> notes;
  std::vector<std::filesystem::path> files;
  /// Whether made now or reused.
  std::vector<std::filesystem::path> tracks;

  /// Adds all that one video's track and the annotations tell. `people` and `shares_hidden` are in
  /// the order of `annotated`.
  void describe(const TrackInfo& track, std::span<const SignerAnnotations> annotated,
                std::span<const Person> people, std::span<const float> shares_hidden);

  /// A few lines for a person to read.
  [[nodiscard]] std::string text() const;
};

}  // namespace facetier
