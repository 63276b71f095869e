#include "annotators/head_movement/motion.h"

#include <numbers>
#include <opencv2/imgproc.hpp>

namespace facetier {
namespace {

/// A shake may go on behind a hand for this long.
constexpr Milliseconds kLongestBridge = 500;
constexpr Milliseconds kMargin = 8 * HeadMotion::kStep;

Eigen::Vector<float, HeadMotion::kRows> values_in(const HeadCurves& head, size_t frame) {
  constexpr float kDegrees = 180 / std::numbers::pi_v<float>;
  return {head.angles[0][frame],    head.angles[1][frame],
          head.angles[2][frame],    kDegrees * head.x[frame],
          kDegrees * head.y[frame], head.size[frame],
          head.tremor[frame],       0};
}

/// `frames` are those of one stretch in which the head is seen.
HeadMotion resampled(const HeadCurves& head, std::span<const size_t> frames) {
  constexpr Milliseconds kStep = HeadMotion::kStep;
  const Timeline& timeline = head.timeline;
  HeadMotion motion{timeline.start(frames.front()) - kMargin};
  motion.values.resize(Eigen::NoChange,
                       (timeline.start(frames.back()) + kMargin - motion.start) / kStep + 1);
  for (Eigen::Index step = 0; step < motion.steps(); ++step) {
    const Milliseconds now = motion.start + step * kStep;
    while (frames.size() > 1 && timeline.start(frames[1]) <= now) frames = frames.subspan(1);
    const size_t before = frames[0];
    const size_t after = frames[frames.size() > 1 ? 1 : 0];
    const auto passed = static_cast<float>(std::max<Milliseconds>(now - timeline.start(before), 0));
    const auto whole = static_cast<float>(timeline.start(after) - timeline.start(before));
    const float share = passed / std::max(whole, 1.F);
    motion.values.col(step) =
        values_in(head, before) + share * (values_in(head, after) - values_in(head, before));
    motion.values(HeadMotion::kUnseen, step) =
        timeline.span({before, before + 1}).contains(now) ? 0 : 1;
  }
  return motion;
}

Eigen::MatrixXf blurred(Eigen::MatrixXf series, double steps) {
  const cv::Mat1f rows(static_cast<int>(series.cols()), static_cast<int>(series.rows()),
                       series.data());
  cv::GaussianBlur(rows, rows, {1, 0}, 0, steps, cv::BORDER_REPLICATE);
  return series;
}

}  // namespace

std::vector<HeadMotion> HeadMotion::of(const HeadCurves& head) {
  const Timeline& timeline = head.timeline;
  std::vector<HeadMotion> stretches;
  std::vector<size_t> frames;
  for (size_t frame = 0; frame < timeline.size(); ++frame) {
    if (values_in(head, frame).hasNaN()) continue;
    if (!frames.empty() && timeline.start(frame) - timeline.start(frames.back()) > kLongestBridge)
      stretches.push_back(resampled(head, std::exchange(frames, {})));
    frames.push_back(frame);
  }
  if (!frames.empty()) stretches.push_back(resampled(head, frames));
  return stretches;
}

TimeSpan HeadMotion::seen_span() const {
  return {start + kMargin, start + kStep * steps() - kMargin};
}

HeadMotion HeadMotion::mirrored() const {
  HeadMotion other = *this;
  for (const int row : {+kShakeAxis, +kTiltAxis, +kX}) other.values.row(row) *= -1;
  return other;
}

Eigen::MatrixXf HeadMotion::features() const {
  constexpr double kTrendSteps = 6;
  // Shakes run from 3 to 50 degrees, so beyond these sizes the scale is logarithmic.
  constexpr float kDegreesAStep = 0.4F;
  constexpr float kDegrees = 1.5F;
  constexpr float kUsualTremor = 0.003F;
  const auto squashed = [](const Eigen::ArrayXXf& sizes) -> Eigen::MatrixXf {
    return sizes.sign() * sizes.abs().log1p();
  };
  const auto pose = values.topRows<kPoseRows>();
  Eigen::MatrixXf all = Eigen::MatrixXf::Zero(kFeatures, steps());
  all.topRightCorner(kPoseRows, steps() - 1) =
      squashed((pose.rightCols(steps() - 1) - pose.leftCols(steps() - 1)) / kDegreesAStep);

  all.middleRows<3>(kPoseRows) =
      squashed((values.topRows<3>() - blurred(values.topRows<3>(), kTrendSteps)) / kDegrees);
  all.row(kFeatures - 2) = squashed(blurred(values.row(kTremorRow), 1) / kUsualTremor);
  all.row(kFeatures - 1) = values.row(kUnseen);
  return all;
}

}  // namespace facetier
