#pragma once

#include <memory>

#include "core/face/standard_measures.h"

namespace facetier {

class LipEvidence;

enum class Sight : std::uint8_t { kClear, kHidden, kUnknown };

/// Why a part of the face is not clear, and `kNone` where it is.
enum class Obstacle : std::uint8_t {
  kNone,
  kHand,
  kNoFace,
  kFrozen,
  kTooSmall,
  kOutside,
  kTurned,
  kDarkGlasses,
};

/// One person's measures through one recording, with those of unseen parts made unknown.
struct Observation {
  /// The kind of landmarks: the tracker's id without its version.
  std::string tracker;
  Timeline timeline;
  MeasureSeries measures;
  /// For each part and frame.
  std::array<std::vector<Sight>, kFacePartCount> sights;
  std::array<std::vector<Obstacle>, kFacePartCount> obstacles;
  /// The measures that have a neutral value.
  std::vector<std::string> normed;
  /// The video is a mirror image, and the measures are as they would be without the mirror.
  bool mirrored = false;
  PitchResponse pitch_response;
  /// Null unless the measures come from a track.
  std::shared_ptr<const LipEvidence> lips;

  [[nodiscard]] const std::vector<Sight>& sight(FacePart part) const {
    return sights[static_cast<size_t>(part)];
  }
  /// Whether a hand covers any part.
  [[nodiscard]] bool has_hand(size_t frame) const;
};

Observation observe(const Track& track, const Person& person, const Measuring& measuring);

/// From measures that were taken already, and without the lips' pictures.
Observation observe(const TrackInfo& track, MeasureSeries series, const Measuring& measuring);

/// Decides which parts are clear in each frame, and blanks the measures of the others.
Observation observe(std::string tracker, Timeline timeline, MeasureSeries series,
                    std::span<const FaceMeasure> measures = standard_measures());

/// The eye span in pixels without its tremor, to judge by whether a face is too small.
Series steady_eye_span(const Timeline& timeline, const MeasureSeries& measures);

}  // namespace facetier
