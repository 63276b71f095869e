#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/base/progress.h"
#include "core/timeline/timeline.h"

namespace facetier {

struct AmplifyOptions {
  /// Or an EAF that links it.
  std::filesystem::path video;
  /// A file or a folder. By default NAME.amplified.mp4 in the tracks' folder, or
  /// NAME.excerpt.amplified.mp4 if its times are not the video's.
  std::filesystem::path output;
  /// Where NAME.tracks is found or saved. By default the output's folder, or facetier-out.
  std::filesystem::path tracks_folder;

  /// By default 1.5, or 1 with a prominence model.
  std::optional<float> gain;
  /// Each takes the place of `gain` for its half of the lip model.
  std::optional<float> shape_gain;
  std::optional<float> appearance_gain;
  /// Only this one, such as "S2".
  std::string signer;
  /// A saved profile, whose lip model is used.
  std::filesystem::path profile;

  std::optional<TimeSpan> range;
  /// Keep only the annotated spans of this tier of this EAF; with a value, only those that have it.
  std::filesystem::path eaf;
  std::string tier;
  std::string value;
  /// A model from `train prominence`. Its gains apply in the tier's spans, and nothing is cut. The
  /// EAF is then by default the one of the video's name, beside it or beside its tracks.
  std::filesystem::path prominence;

  bool side_by_side = false;
  bool close_up = false;
  /// The output lasts this many times as long.
  int slow = 1;
  /// x264's constant rate factor; 0 is lossless.
  int quality = 18;
  /// A PNG to draw the lip models' modes in.
  std::filesystem::path modes;
  /// 0 for one on each core.
  int threads = 0;

  /// Throws a UsageError that explains what is wrong.
  void check() const;
};

struct AmplifySummary {
  struct SignerPart {
    std::string name;
    /// Of the video's frames.
    double share_amplified = 0;
    size_t shape_modes = 0;
    size_t appearance_modes = 0;
    /// With a prominence model, the spans that it was applied to.
    std::optional<size_t> stressed_spans;
  };

  std::vector<SignerPart> signers;
  std::vector<std::string> warnings;
  std::vector<std::filesystem::path> files;

  [[nodiscard]] std::string text() const;
};

/// Writes the video with its mouth movements exaggerated.
AmplifySummary amplify(const AmplifyOptions& given, const Progress& progress = ignore_progress);

}  // namespace facetier
