#pragma once

#include "core/profile/observation.h"
#include "mouthing/footage.h"
#include "mouthing/mouth_clip.h"

namespace facetier {

struct LipModel;

/// Takes the clips of one signer's mouth from a recording.
struct ClipReader {
  const Track& track;
  const Person& person;
  const Observation& seen;
  const Footage& footage;
  Methods methods;
  /// Needed for kAam.
  const LipModel* lips = nullptr;

  /// Decodes the footage once, and gives the clip of each window in which the mouth is ever clear,
  /// with that window's number. The windows' starts ascend. Several are visited at once.
  void for_each(std::span<const TimeSpan> windows,
                const std::function<void(size_t, MouthClip)>& visit) const;
};

}  // namespace facetier
