#pragma once

#include "commands/command.h"
#include "corpus/analyser.h"
#include "corpus/resolver.h"

namespace facetier {

struct AmplifyOptions {
  /// Or an EAF that links it.
  std::filesystem::path video;
  /// A file or a folder. By default NAME.amplified.mp4 in the tracks' folder, or
  /// NAME.excerpt.amplified.mp4 if its times are not the video's.
  std::filesystem::path output;
  std::filesystem::path tracks_folder;
  BundleOptions bundles;
  AnalysisOptions analysis;
  std::filesystem::path profile;

  std::optional<float> gain;
  /// Each takes the place of `gain` for its half of the lip model.
  std::optional<float> shape_gain;
  std::optional<float> appearance_gain;

  /// In the video's time.
  std::optional<TimeSpan> range;
  std::filesystem::path eaf;
  std::string tier;
  std::string value;
  /// Its gains apply in the tier's spans, and nothing is cut. The EAF is then by default the one of
  /// the video's name, beside it or beside its tracks.
  std::filesystem::path prominence;

  bool side_by_side = false;
  bool close_up = false;
  int slow = 1;
  int quality = 18;
  std::filesystem::path modes;
  int threads = 0;
};

/// Writes each camera's video with its mouth movements exaggerated.
Report amplify(const AmplifyOptions& options, const JobContext& job);

}  // namespace facetier
