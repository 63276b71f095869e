#pragma once

#include "core/base/progress.h"
#include "corpus/analyser.h"

namespace facetier {

struct LiveOptions {
  /// "camera", "camera:NAME", "-" for standard input, or the path of a pipe, a device or a file.
  std::string source;
  AnalysisOptions analysis;
  /// Only these annotators' tiers, or these single tiers.
  std::vector<std::string> only;
  /// A saved profile. Without one, the profile is learnt from the stream as it goes.
  std::filesystem::path profile;

  /// Throws a UsageError that explains what is wrong.
  void check() const;
};

/// An event that has ended, in the stream's time and under the names of the settings.
struct LiveEvent {
  std::string tier;
  Event event;
  /// The time of the latest frame when it was given.
  Milliseconds at = 0;

  /// One line, without its line end.
  [[nodiscard]] std::string json() const;
};

/// Annotates one signer until the stream ends or `progress` cancels, which is called for each
/// frame.
void live(const LiveOptions& options, const std::function<void(const LiveEvent&)>& receive,
          const Progress& progress = ignore_progress);

}  // namespace facetier
