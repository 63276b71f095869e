#pragma once

#include <map>

#include "core/face/patch.h"
#include "core/face/pose_model.h"
#include "core/timeline/series.h"

namespace facetier {

/// The name of something that is read off one face, before anything is known of the signer.
using Measure = std::string_view;

/// One face, as a measure sees it.
struct FaceView {
  const Face& face;
  const TrackInfo& track;
  bool mirrored;
  HeadFit fit;
  /// The landmarks as if the head faced the camera, in eye spans.
  Landmarks upright;
  /// Without the pose regression's corrections.
  HeadAngles angles;
  /// The probability of a hand over each landmark; 0 if the track does not say.
  Eigen::VectorXf cover;

  [[nodiscard]] cv::Mat pixels(const Patch& patch) const {
    return patch.read(track.layout, face, mirrored);
  }
};

/// Registers a measure. Each signer's profile then keeps its neutral value and range.
struct FaceMeasure {
  std::string name;
  /// It is unknown wherever this is not clear. Without one, it says how well the face is seen, and
  /// has no neutral value.
  std::optional<FacePart> part;
  /// NaN if it cannot tell. It may be called from several threads at once.
  std::function<float(const FaceView&)> read;
  /// In a mirror image, a right measure is this left one; and a sideways one changes its sign. A
  /// measure of a patch needs neither, as patches come without the mirror.
  std::string left_twin;
  bool sideways = false;
  /// It is unknown throughout a track that lacks one of these. An annotator's are filled in.
  std::vector<Stream> streams;
};

/// A series for each measure.
struct MeasureSeries : std::map<std::string, Series, std::less<>> {
  Series& operator[](Measure name) { return try_emplace(std::string(name)).first->second; }
  /// Throws std::out_of_range if there is none of that name.
  const Series& operator[](Measure name) const;
};

/// What one face gives before its neighbours in time have their say.
struct FaceReading {
  static constexpr int kShapePoints = 12;

  /// In the order of the measures; empty in a frame without the face.
  std::vector<float> values;
  /// The pose regression's, to yaw and pitch.
  Eigen::Array2f correction = Eigen::Array2f::Zero();
  /// The rigid points that every tracker gives, upright.
  Eigen::Array<float, 3, kShapePoints> rigid_shape = decltype(rigid_shape)::Constant(kUnknown);
  /// -1 in a frame without the face.
  std::int64_t tracklet = -1;
};

/// How faces are measured in a run. It keeps references to both.
struct Measuring {
  std::span<const FaceMeasure> measures;
  const PoseModel& pose;
  /// The measures are then as they would be without the mirror.
  bool mirrored = false;

  [[nodiscard]] FaceReading read(const Face& face, const TrackInfo& track) const;
  /// From a reading for each frame.
  [[nodiscard]] MeasureSeries join(std::span<const FaceReading> readings,
                                   const std::vector<Milliseconds>& times) const;
  [[nodiscard]] MeasureSeries of(const Track& track, const Person& person) const;
};

}  // namespace facetier
