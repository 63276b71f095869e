#pragma once

#include <filesystem>

#include "core/timeline/tier.h"

namespace facetier {

/// An EAF's tiers, as they lie over one of its videos.
struct EafView {
  std::filesystem::path video;
  /// In the video's time.
  std::vector<Tier> tiers;
  /// The time in the video at which ELAN's starts.
  Milliseconds time_origin = 0;

  /// Over `video`, or without one, over the first that the EAF links and that can be found.
  static EafView load(const std::filesystem::path& eaf, const std::filesystem::path& video = {});
};

}  // namespace facetier
