#include "core/face/head_course.h"

namespace facetier {
namespace {

using Eigen::ArrayXf;

/// Yaw's correction is the mean over nearby frames in a like pose, so it follows a turn.
ArrayXf yaw_corrections(const ArrayXf& own, const ArrayXf& yaw, const ArrayXf& pitch,
                        std::span<const Milliseconds> times) {
  constexpr Milliseconds kReach = 5000;
  constexpr float kLikeDegrees = 14;
  ArrayXf means(own.size());
  ArrayXf weights;
  for (Eigen::Index frame = 0, first = 0, end = 0; frame < own.size(); ++frame) {
    while (times[first] < times[frame] - kReach) ++first;
    while (end < own.size() && times[end] <= times[frame] + kReach) ++end;
    const auto near = [&](const ArrayXf& values) { return values.segment(first, end - first); };
    weights = (kLikeDegrees * kLikeDegrees - (near(yaw) - yaw[frame]).square() -
               (near(pitch) - pitch[frame]).square())
                  .max(0)
                  .square();
    means[frame] = (weights * near(own)).sum() / weights.sum();
  }
  return means;
}

}  // namespace

void correct_angles(std::span<const FaceReading> readings, const std::vector<Milliseconds>& times,
                    Series& yaw, Series& pitch) {
  for (size_t begin = 0, end = 0; begin < readings.size(); begin = end) {
    while (end < readings.size() && readings[end].tracklet == readings[begin].tracklet) ++end;
    const auto count = static_cast<Eigen::Index>(end - begin);
    Eigen::ArrayX2f corrections(count, 2);
    for (Eigen::Index i = 0; i < count; ++i) corrections.row(i) = readings[begin + i].correction;
    // Without a face or a pose model there is nothing to add.
    if (corrections.isZero()) continue;
    auto turn = ArrayXf::Map(&yaw[begin], count);
    auto nod = ArrayXf::Map(&pitch[begin], count);
    turn += yaw_corrections(corrections.col(0), turn, nod, std::span(times).subspan(begin, count));
    // Frame by frame, pitch's correction would sink in turns and flatten nods: a shot gets one.
    nod += corrections.col(1).mean();
  }
}

Series tremor(std::span<const FaceReading> readings, const std::vector<Milliseconds>& times) {
  // Frames are compared about this far apart, whatever the rate.
  constexpr float kApart = 36;
  const auto interval = static_cast<float>(Timeline(times).interval());
  const auto step = static_cast<size_t>(std::max(std::lround(kApart / interval), 1L));
  // Between pictures that are far apart the face really changes.
  const float scale = std::min(std::pow(40 / interval, 2.F), 1.F);
  Series result(readings.size(), 0);
  for (size_t frame = step; frame + step < readings.size(); ++frame) {
    const auto bend = (readings[frame - step].rigid_shape - 2 * readings[frame].rigid_shape +
                       readings[frame + step].rigid_shape)
                          .eval();
    if (!bend.hasNaN()) result[frame] = scale * std::sqrt(bend.square().mean());
  }
  return result;
}

}  // namespace facetier
