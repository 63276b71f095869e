#include "core/face/measures.h"

#include "core/base/statistics.h"
#include "core/face/channels.h"

namespace facetier {
namespace {

using namespace region;
using Points = std::initializer_list<int>;

/// Mean positions on the upright face, with y turned to point up.
struct Ruler {
  const Landmarks& face;

  [[nodiscard]] float mean(int axis, Region region, Points points) const {
    float sum = 0;
    for (const int point : points) sum += face(axis, region[point]);
    return sum / static_cast<float>(points.size());
  }
  [[nodiscard]] float x(Region region, Points points) const { return mean(0, region, points); }
  [[nodiscard]] float y(Region region, Points points) const { return -mean(1, region, points); }
};

void measure_upper_face(const Ruler& ruler, FaceMeasures& m) {
  m[kLowerLid] = m[kIrisX] = m[kIrisY] = 0;
  for (const Side side : {kRight, kLeft}) {
    const float corners = ruler.y(eye(side), {0, 8});
    const float lower_lid = ruler.y(eye(side), {3, 4, 5});
    m[kBrowInnerRight + size_t{side}] = ruler.y(brow(side), {2, 3, 4, 7, 8, 9}) - corners;
    m[kBrowOuterRight + size_t{side}] = ruler.y(brow(side), {0, 1, 2, 5, 6, 7}) - corners;
    m[kEyeOpeningRight + size_t{side}] = ruler.y(eye(side), {11, 12, 13}) - lower_lid;
    m[kLowerLid] += (lower_lid - corners) / 2;
    m[kIrisX] += (ruler.x(iris(side), {0}) - ruler.x(eye(side), {0, 8})) / 2;
    m[kIrisY] += (ruler.y(iris(side), {0}) - corners) / 2;
  }
  m[kBrowGap] = ruler.x(brow(kLeft), {4, 9}) - ruler.x(brow(kRight), {4, 9});
}

void measure_mouth(const Ruler& ruler, FaceMeasures& m) {
  const auto height = [&](Region lips) {
    return ruler.y(lips, {14, 15, 16}) - ruler.y(lips, {4, 5, 6});
  };
  m[kMouthOpening] = height(kInnerLips);
  m[kLipThickness] = height(kOuterLips) - height(kInnerLips);
  m[kMouthWidth] = ruler.x(kOuterLips, {10}) - ruler.x(kOuterLips, {0});
  m[kMouthCorners] = ruler.y(kOuterLips, {0, 10}) - ruler.y(kNoseBase, {2});
}

void measure_shading(std::span<const std::uint8_t> shading, FaceMeasures& m) {
  if (shading.empty()) return;
  constexpr int kLength = channel::kStripLength;
  // In logarithms, contrast does not depend on the strength of the light.
  const Eigen::Array<float, kLength, 3> strips =
      (Eigen::Map<const Eigen::Array<std::uint8_t, kLength, 3>>(shading.data()).cast<float>() + 8)
          .log();
  const auto ripple = [&](int strip) {
    const auto from = [&](int first) { return strips.col(strip).segment<kLength - 4>(first); };
    return (2 * from(2) - from(0) - from(4)).abs().mean();
  };
  m[kForeheadLines] = ripple(0);
  m[kBrowFurrow] = ripple(1);
  const auto lips = strips.col(2);
  m[kLipShadow] =
      (lips.segment<3>(1).mean() + lips.segment<3>(12).mean()) / 2 - lips.segment<6>(5).mean();
}

void measure_cover(const Face& face, const TrackInfo& track, FaceMeasures& m) {
  Eigen::VectorXf cover = hand_cover_at_landmarks(track.layout, face);
  if (cover.size() == 0) cover.setZero(kLandmarkCount);
  const Eigen::AlignedBox2f picture(Eigen::Vector2f::Zero(),
                                    Eigen::Vector2f(track.image_width, track.image_height));
  const auto share = [&](Region part) {
    const Eigen::Vector3f centre = points_of(face.landmarks, part).rowwise().mean();
    const bool outside = track.image_width > 0 && !picture.contains(centre.head<2>());
    return outside ? kUnknown : cover.segment(part.first, part.count).mean();
  };
  m[kCoverRightEye] = share(eye(kRight));
  m[kCoverLeftEye] = share(eye(kLeft));
  m[kCoverMouth] = share({kOuterLips.first, kOuterLips.count + kInnerLips.count});
  // One covered brow is enough to mislead the mesh about both.
  const float right = share(brow(kRight));
  const float left = share(brow(kLeft));
  m[kCoverBrows] = (right + left) / 2 + std::abs(right - left) / 4;
  m[kCoverHead] = cover.mean();
}

/// Adds each frame's mean correction over the seconds around it. From frame to frame the regression
/// wavers with every expression, so movements are left to the geometry alone.
void correct_angles(std::span<const FaceReading> readings, const std::vector<Milliseconds>& times,
                    MeasureSeries& series) {
  constexpr Milliseconds kReach = 5000;
  FrameRange window;
  Eigen::Array2d sum = Eigen::Array2d::Zero();
  for (size_t frame = 0; frame < readings.size(); ++frame) {
    const auto is_near = [&](size_t other) {
      return readings[other].tracklet == readings[frame].tracklet &&
             std::abs(times[other] - times[frame]) <= kReach;
    };
    while (window.end < times.size() && is_near(window.end))
      sum += readings[window.end++].correction.cast<double>();
    while (!is_near(window.begin)) sum -= readings[window.begin++].correction.cast<double>();
    series[kYaw][frame] += static_cast<float>(sum[0] / static_cast<double>(window.size()));
    series[kPitch][frame] += static_cast<float>(sum[1] / static_cast<double>(window.size()));
  }
}

void unmirror(MeasureSeries& series) {
  for (const Measure sideways : {kYaw, kRoll, kHeadX, kIrisX})
    series[sideways] = combine(std::negate{}, series[sideways]);
  for (const Measure right : {kBrowInnerRight, kBrowOuterRight, kEyeOpeningRight, kCoverRightEye}) {
    std::swap(series[right], series[right + 1]);
  }
}

}  // namespace

FaceReading FaceReading::of(const Face& face, const TrackInfo& track, const PoseModel& pose) {
  const HeadFit fit = fit_head(face.landmarks);
  const PoseEvidence evidence(face.landmarks, fit, track.layout.read(face, channel::kSkinMask));
  const AngleEstimate yaw = pose.yaw.estimate(evidence, evidence.angles.yaw);
  const AngleEstimate pitch = pose.pitch.estimate(evidence, evidence.angles.pitch);
  FaceReading reading{.correction = {yaw.correction, pitch.correction}, .tracklet = face.tracklet};
  FaceMeasures& m = reading.measures;
  m[kConfidence] = face.confidence;
  m[kYaw] = yaw.geometric;
  m[kPitch] = pitch.geometric;
  m[kRoll] = evidence.angles.roll;
  m[kHeadX] = fit.origin.x();
  m[kHeadY] = fit.origin.y();
  m[kEyeSpan] = fit.scale;
  measure_upper_face({evidence.upright}, m);
  measure_mouth({evidence.upright}, m);
  measure_shading(track.layout.read(face, channel::kShading), m);
  measure_cover(face, track, m);
  for (float& value : m) value = std::isfinite(value) ? value : kUnknown;
  return reading;
}

MeasureSeries join_readings(std::span<const FaceReading> readings,
                            const std::vector<Milliseconds>& times, bool mirrored) {
  MeasureSeries series;
  series.fill(Series(readings.size()));
  for (size_t frame = 0; frame < readings.size(); ++frame) {
    for (size_t i = 0; i < series.size(); ++i) series[i][frame] = readings[frame].measures[i];
  }
  correct_angles(readings, times, series);
  if (mirrored) unmirror(series);
  return series;
}

MeasureSeries measure_person(const Track& track, const Person& person, const PoseModel& pose,
                             bool mirrored) {
  const TrackInfo& info = track.info();
  std::vector<FaceReading> readings(info.times.size());
  for_each_face(track, person, [&](const Face& face) {
    readings[face.frame] = FaceReading::of(face, info, pose);
  });
  return join_readings(readings, info.times, mirrored);
}

}  // namespace facetier
