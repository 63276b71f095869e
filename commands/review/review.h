#pragma once

#include "core/base/progress.h"
#include "corpus/analyser.h"
#include "corpus/inputs.h"

namespace facetier {

struct ReviewOptions {
  /// A video, or an EAF that links one.
  std::filesystem::path input;
  std::filesystem::path output = kDefaultOutput;
  AnalysisOptions analysis;
  /// Those that the page offers; if empty, 1.5, 2 and 3.
  std::vector<float> gains;
  /// Only this one, such as "S2".
  std::string signer;
  /// Searched for a video that is not where an EAF says.
  std::filesystem::path media_folder;
  /// A saved profile to use.
  std::filesystem::path profile;
  /// 0 for one on each core.
  int threads = 0;

  /// Throws a UsageError that explains what is wrong.
  void check() const;
};

struct ReviewSummary {
  std::vector<std::string> warnings;
  /// The page is the last.
  std::vector<std::filesystem::path> files;

  [[nodiscard]] std::string text() const;
};

/// Writes NAME.review.html and the video that it plays, NAME.review.mp4.
ReviewSummary review(const ReviewOptions& options, const Progress& progress = ignore_progress);

}  // namespace facetier
