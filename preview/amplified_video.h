#pragma once

#include <filesystem>

#include "core/base/files.h"
#include "core/base/progress.h"
#include "core/timeline/excerpt.h"
#include "preview/mouth_amplifier.h"
#include "preview/steady_camera.h"

namespace facetier {

/// The comment in an amplified video's metadata starts with this.
inline constexpr std::string_view kAmplifiedComment = "facetier amplified";

struct AmplifiedSigner {
  Person person;
  MouthAmplifier amplifier;
  SteadyCamera camera;

  AmplifiedSigner(const Track& track, const Person& who, const Observation& seen,
                  std::shared_ptr<const LipModel> model)
      : person(who), amplifier(track, who, seen, std::move(model)), camera(seen, who) {}
};

/// One view in the video's picture.
struct Panel {
  /// With even corners. A close-up's is square.
  cv::Rect area;
  /// The number of the signer whose face it shows; none for the whole scene.
  std::optional<size_t> close_up;
  /// None for the original.
  std::optional<Gains> gains;
};

struct AmplifiedVideoOptions {
  std::vector<Panel> panels;
  /// None for the whole video, at the source's timestamps.
  std::optional<Excerpt> excerpt;
  bool sound = true;
  /// The video lasts this many times as long. Slow motion has no sound.
  int slow = 1;
  /// As in VideoWriterOptions.
  int quality = 18;
  bool hurried = false;
  int threads = 1;
};

/// Writes the panels, with a mark in the corner of each that is amplified.
void write_amplified_video(PendingFile& file, const std::filesystem::path& video,
                           const Track& track, std::span<const AmplifiedSigner> signers,
                           const AmplifiedVideoOptions& options, const Progress& progress);

}  // namespace facetier
