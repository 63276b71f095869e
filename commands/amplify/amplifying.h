#pragma once

#include "commands/command.h"
#include "corpus/analyse.h"
#include "preview/amplified_video.h"

namespace facetier {

// For the commands that show the mouth amplified.

inline constexpr float kDefaultGain = 1.5F;
inline constexpr std::string_view kAmplifiedEnding = ".amplified.mp4";

/// Throws a UsageError that names the option, unless this is a gain that can be used.
void check_gain(std::string_view option, float gain);

/// Of signers with a profile, by its lip model.
std::vector<AmplifiedSigner> amplified(std::span<const Signer> signers);

/// The whole picture at its own size.
Panel scene_panel(const Track& track, std::optional<Gains> gains);

/// A bundle's signers as they are to be shown.
struct Showing {
  /// Only those who were chosen, analysed.
  std::vector<Signer> signers;
  /// Of everyone in the cameras.
  std::vector<std::string> places;
  /// What is left of the job.
  JobContext job;

  /// Tracks the cameras if need be, and adds that to the report. `profile` may be empty.
  Showing(const Bundle& bundle, const Analyser& analyser, const TrackStore& store,
          const std::filesystem::path& profile, Depth depth, const JobContext& whole,
          Report& report);
};

}  // namespace facetier
