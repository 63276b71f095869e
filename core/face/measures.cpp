#include "core/face/measures.h"

#include <opencv2/core.hpp>

#include "core/face/head_course.h"
#include "core/face/standard_measures.h"
#include "core/face/streams.h"

namespace facetier {
namespace {

/// A quick movement may start a new tracklet, though the camera and the person stay the same. Such
/// neighbours get one number, so that the correction of their angles does not jump.
void join_shots(std::span<FaceReading> readings, std::span<const cv::Mat1b> thumbnails) {
  std::int64_t before = -1;
  for (size_t frame = 0; frame < readings.size(); ++frame) {
    const std::int64_t own = readings[frame].tracklet;
    const bool goes_on =
        own >= 0 && before >= 0 &&
        (own == before ||
         (!thumbnails[frame].empty() &&
          cv::norm(thumbnails[frame], thumbnails[frame - 1], cv::NORM_L1) <
              stream::kCutDifference * static_cast<double>(thumbnails[frame].total())));
    if (goes_on) readings[frame].tracklet = readings[frame - 1].tracklet;
    before = own;
  }
}

}  // namespace

const Series& MeasureSeries::operator[](Measure name) const {
  const auto found = find(name);
  if (found == end()) throw std::out_of_range("there is no measure " + std::string(name));
  return found->second;
}

FaceReading Measuring::read(const Face& face, const TrackInfo& track) const {
  const HeadFit fit = fit_head(face.landmarks);
  const PoseEvidence evidence(face.landmarks, fit, track.layout.read(face, stream::kSkinMask));
  const AngleEstimate yaw = pose.yaw.estimate(evidence, evidence.angles.yaw);
  const AngleEstimate pitch = pose.pitch.estimate(evidence, evidence.angles.pitch);
  FaceView view{.face = face,
                .track = track,
                .mirrored = mirrored,
                .fit = fit,
                .upright = evidence.upright,
                .angles = {yaw.geometric, pitch.geometric, evidence.angles.roll},
                .cover = hand_cover_at_landmarks(track.layout, face)};
  if (view.cover.size() == 0) view.cover.setZero(kLandmarkCount);

  FaceReading reading{.correction = {yaw.correction, pitch.correction}, .tracklet = face.tracklet};
  reading.rigid_shape =
      evidence.upright(Eigen::placeholders::all, rigid_points().first(FaceReading::kShapePoints));
  reading.values.reserve(measures.size());
  for (const FaceMeasure& measure : measures) {
    const float value = track.layout.has_all(measure.streams) ? measure.read(view) : kUnknown;
    reading.values.push_back(std::isfinite(value) ? value : kUnknown);
  }
  return reading;
}

MeasureSeries Measuring::join(std::span<const FaceReading> readings,
                              const std::vector<Milliseconds>& times) const {
  MeasureSeries all;
  for (size_t i = 0; i < measures.size(); ++i) {
    Series& series = all[measures[i].name];
    series.reserve(readings.size());
    for (const FaceReading& reading : readings)
      series.push_back(reading.values.empty() ? kUnknown : reading.values[i]);
  }
  correct_angles(readings, times, all[kYaw], all[kPitch]);
  all[kTremor] = tremor(readings, times);
  for (const FaceMeasure& measure : mirrored ? measures : std::span<const FaceMeasure>()) {
    if (measure.sideways) all[measure.name] = combine(std::negate{}, all[measure.name]);
    if (!measure.left_twin.empty()) std::swap(all[measure.name], all[measure.left_twin]);
  }
  return all;
}

MeasureSeries Measuring::of(const Track& track, const Person& person) const {
  const TrackInfo& info = track.info();
  std::vector<FaceReading> readings(info.times.size());
  std::vector<cv::Mat1b> thumbnails(readings.size());
  for_each_face(track, person, [&](const Face& face) {
    readings[face.frame] = read(face, info);
    const auto bytes = info.layout.read(face, stream::kThumbnail);
    thumbnails[face.frame] = cv::Mat1b(std::vector(bytes.begin(), bytes.end()), true);
  });
  join_shots(readings, thumbnails);
  return join(readings, info.times);
}

}  // namespace facetier
