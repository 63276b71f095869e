#pragma once

#include <array>

#include "core/face/pose_model.h"
#include "core/face/track.h"
#include "core/timeline/series.h"

namespace facetier {

/// What is read off one face, before anything is known of the signer. Lengths on the face are in
/// eye spans, measured as if the head faced the camera.
enum Measure : std::uint8_t {
  kConfidence,
  kYaw,
  kPitch,
  kRoll,
  /// The point between the eyes, in image pixels.
  kHeadX,
  kHeadY,
  /// In pixels.
  kEyeSpan,

  /// Above the line through the eyes' corners.
  kBrowInnerRight,
  kBrowInnerLeft,
  kBrowOuterRight,
  kBrowOuterLeft,
  /// Between the brows' inner ends.
  kBrowGap,
  /// The contrast of lines across the forehead, and of the furrow between the brows.
  kForeheadLines,
  kBrowFurrow,
  /// Between the lids.
  kEyeOpeningRight,
  kEyeOpeningLeft,
  /// Above the eyes' corners, so negative as a rule.
  kLowerLid,
  /// From the middle of the eye, toward the signer's left and up.
  kIrisX,
  kIrisY,
  /// Between the lips' inner edges.
  kMouthOpening,
  kMouthWidth,
  /// Of both lips together.
  kLipThickness,
  /// Below the nose, so negative.
  kMouthCorners,
  /// How much darker the middle of the mouth is than its ends, as when the lips are pursed.
  kLipShadow,

  /// The share of a part that a hand covers.
  kCoverHead,
  kCoverBrows,
  kCoverRightEye,
  kCoverLeftEye,
  kCoverMouth,
  kMeasureCount,
};

/// The parts that can each be seen or not.
enum class FacePart : std::uint8_t { kHead, kBrows, kRightEye, kLeftEye, kMouth };
inline constexpr std::array kFaceParts{FacePart::kHead, FacePart::kBrows, FacePart::kRightEye,
                                       FacePart::kLeftEye, FacePart::kMouth};

constexpr Measure cover_of(FacePart part) {
  return static_cast<Measure>(kCoverHead + static_cast<int>(part));
}

/// NaN where the tracker cannot tell. A part that lies outside the picture has NaN for its cover.
using FaceMeasures = std::array<float, kMeasureCount>;

using MeasureSeries = std::array<Series, kMeasureCount>;

/// What one face gives before its neighbours in time have their say.
struct FaceReading {
  /// Yaw and pitch are without their corrections.
  FaceMeasures measures = unknown_measures();
  /// The pose regression's, to yaw and pitch.
  Eigen::Array2f correction = Eigen::Array2f::Zero();
  /// -1 in a frame without the face.
  std::int64_t tracklet = -1;

  static FaceReading of(const Face& face, const TrackInfo& track, const PoseModel& pose);

 private:
  static FaceMeasures unknown_measures() {
    FaceMeasures all;
    all.fill(kUnknown);
    return all;
  }
};

/// From a reading for each frame. With `mirrored`, the measures are as they would be without the
/// mirror.
MeasureSeries join_readings(std::span<const FaceReading> readings,
                            const std::vector<Milliseconds>& times, bool mirrored);

MeasureSeries measure_person(const Track& track, const Person& person, const PoseModel& pose,
                             bool mirrored);

}  // namespace facetier
