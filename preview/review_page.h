#pragma once

#include "core/annotation/annotations.h"
#include "core/annotation/declaration.h"
#include "preview/amplified_video.h"

namespace facetier {

/// All that a review page shows.
struct ReviewPage {
  std::string title;
  /// The name of the video beside the page. It holds all the panels, so they cannot drift apart.
  std::string video;
  std::vector<Panel> panels;
  /// One or more, in the order of the panels' close-ups.
  std::vector<SignerAnnotations> signers;
  /// Those of the signers' signals that are drawn.
  std::vector<SignalInfo> curves;
  /// By the names that ELAN shows.
  std::vector<Tier> tiers;
  /// The time in the video at which ELAN's starts.
  Milliseconds time_origin = 0;

  /// One file, which loads nothing but the video.
  [[nodiscard]] std::string html() const;
};

/// The scene, and beside it a row of close-ups for each signer: the original, then each gain.
std::vector<Panel> review_panels(const TrackInfo& track, size_t signers,
                                 std::span<const float> gains);

}  // namespace facetier
