#pragma once

#include <memory>

#include "core/face/measures.h"

namespace facetier {

class LipEvidence;

enum class Sight : std::uint8_t { kClear, kHidden, kUnknown };

/// One person's measures through one recording, with those of unseen parts made unknown.
struct Observation {
  /// The kind of landmarks: the tracker's id without its version.
  std::string tracker;
  Timeline timeline;
  MeasureSeries measures;
  std::array<std::vector<Sight>, kFaceParts.size()> sights;
  /// Null unless the measures come from a track.
  std::shared_ptr<const LipEvidence> lips;

  [[nodiscard]] const std::vector<Sight>& sight(FacePart part) const {
    return sights[static_cast<size_t>(part)];
  }
  /// Whether a hand covers any part.
  [[nodiscard]] bool has_hand(size_t frame) const;
  /// Clear while either eye is.
  [[nodiscard]] std::vector<Sight> sight_of_eyes() const;
};

Observation observe(const Track& track, const Person& person, const PoseModel& pose, bool mirrored);

/// Decides which parts are clear in each frame, and blanks the measures of the others.
Observation observe(std::string tracker, Timeline timeline, MeasureSeries measures);

/// The eye span in pixels without its tremor, to judge by whether a face is too small.
Series steady_eye_span(const Timeline& timeline, const MeasureSeries& measures);

}  // namespace facetier
