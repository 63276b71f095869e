#include "annotators/head_movement/excerpts.h"

#include "annotators/head_movement/invention.h"

namespace facetier {
namespace {

using Eigen::Index;
using Says = MovementLabel::Says;

constexpr Index kExcerptSteps = 110;
/// Nobody can say to the frame where a movement starts, nor what goes on at the edge of an excerpt.
constexpr Index kUnsureSteps = 3;
constexpr Index kEdgeSteps = 12;

auto clipped(Eigen::Matrix3Xf& series, Axis axis, Index first, Index end) {
  first = std::clamp<Index>(first, 0, series.cols());
  return series.row(axis).segment(first, std::clamp(end, first, series.cols()) - first);
}

void mark_movement(Eigen::Matrix3Xf& targets, Axis axis, Index first, Index end) {
  clipped(targets, axis, first - kUnsureSteps, end + kUnsureSteps).setConstant(kUnknown);
  clipped(targets, axis, first + 1, end - 1).setOnes();
}

/// Of each angle, in degrees a step.
Eigen::Array3f liveliness(const Eigen::Ref<const HeadMotion::Values>& values) {
  const auto angles = values.topRows<3>();
  const Index count = angles.cols() - 1;
  return (angles.rightCols(count) - angles.leftCols(count)).cwiseAbs().rowwise().mean();
}

}  // namespace

ExcerptSource::ExcerptSource(std::span<const LabelledHead* const> heads, int seed) : random_(seed) {
  for (const LabelledHead* head : heads) {
    std::vector<MovementLabel> labels = head->labels;
    std::ranges::stable_sort(labels, {}, &MovementLabel::says);
    for (const HeadMotion& motion : HeadMotion::of(head->curves)) add(motion, labels);
  }
  if (backgrounds_.empty())
    throw std::invalid_argument("too few people have stretches without a movement");
}

void ExcerptSource::add(const HeadMotion& motion, std::span<const MovementLabel> labels) {
  TaughtMotion taught{motion, Eigen::Matrix3Xf::Constant(3, motion.steps(), kUnknown)};
  for (const auto& [whole, axis, says] : labels) {
    const TimeSpan span = whole.within(motion.seen_span());
    const Index first = std::lround(motion.step_at(span.start));
    const Index end = std::lround(motion.step_at(span.end));
    if (end <= first) continue;
    if (says == Says::kNone) clipped(taught.targets, axis, first, end).setZero();
    else if (says == Says::kOne) mark_movement(taught.targets, axis, first, end);
    else
      clipped(taught.targets, axis, first - kUnsureSteps, end + kUnsureSteps).setConstant(kUnknown);
    if (says == Says::kSome) taught.somewhere.push_back({axis, first, end - first});
    if (says == Says::kOne || says == Says::kSome)
      movements_[axis].push_back({stretches_.size(), (first + end) / 2});
  }
  constexpr Index kStride = 10;
  for (Index step = 0; step + kStride < motion.steps(); step += kStride) {
    if (!(taught.targets.col(step).array() == 0).any()) continue;
    const float speed = liveliness(motion.values.middleCols(step, kStride)).head<2>().sum();
    backgrounds_.insert(backgrounds_.end(), 1 + std::lround(std::min(5 * speed, 8.F)),
                        {stretches_.size(), step});
  }
  stretches_.push_back(std::move(taught));
}

TaughtMotion ExcerptSource::draw() {
  // A third show a labelled movement, and of the rest most get an invented one.
  const float pick = random_.uniform(0.F, 1.F);
  const Axis axis = pick < 0.01F ? kTiltAxis : pick < 0.16F ? kShakeAxis : kNodAxis;
  const bool real = pick < 0.34F && !movements_[axis].empty();
  TaughtMotion excerpt = cut(real ? movements_[axis] : backgrounds_);
  if (pick > 0.6F) add_invention(excerpt);
  vary(excerpt.motion);
  return excerpt;
}

TaughtMotion ExcerptSource::cut(std::span<const Place> among) {
  const Place place = among[random_.uniform(0, static_cast<int>(among.size()))];
  const TaughtMotion& whole = stretches_[place.stretch];
  const float tempo = log_uniform(random_, 0.85F, 1.18F);
  const auto last = static_cast<float>(whole.motion.steps() - 1);
  const auto steps = std::min(kExcerptSteps, static_cast<Index>(last / tempo));
  const float length = tempo * static_cast<float>(steps);
  const float first =
      std::clamp(static_cast<float>(place.step) - length * random_.uniform(0.35F, 0.65F), 0.F,
                 std::max(last - length, 0.F));

  TaughtMotion part{{0, HeadMotion::Values(+HeadMotion::kRows, steps)}, Eigen::Matrix3Xf(3, steps)};
  for (Index i = 0; i < steps; ++i) {
    const float step = first + tempo * static_cast<float>(i);
    part.motion.values.col(i) = interpolate(whole.motion.values, step);
    part.targets.col(i) = whole.targets.col(std::lround(step));
  }
  const Index edge = std::min(kEdgeSteps, steps);
  if (first > 0) part.targets.leftCols(edge).setConstant(kUnknown);
  if (first + length + 1 < last) part.targets.rightCols(edge).setConstant(kUnknown);
  for (const auto& [axis, begin, count] : whole.somewhere) {
    const auto own = [&](Index step) {
      return std::clamp<Index>(std::lround((static_cast<float>(step) - first) / tempo), 0, steps);
    };
    const Index inside = own(begin + count) - own(begin);
    if (3 * inside > 2 * count) part.somewhere.push_back({axis, own(begin), inside});
  }
  return part;
}

void ExcerptSource::add_invention(TaughtMotion& excerpt) {
  const InventedMovement made = invent_movement(random_);
  HeadMotion::Values& values = excerpt.motion.values;
  const Index count = made.values.cols();
  const Index room = values.cols() - count - 2 * kUnsureSteps;
  if (room <= 0 || !excerpt.somewhere.empty()) return;
  const Index first = kUnsureSteps + random_.uniform(0, static_cast<int>(room));

  // It must stand out from what the signer was doing, so that is toned down.
  Eigen::Array3f most = Eigen::Array3f::Constant(made.faint ? 0.25F : 1.5F);
  most[made.axis] = made.faint ? 0.2F : 0.5F;
  Eigen::Array3f scales = (most * liveliness(made.values)[made.axis] /
                           (liveliness(values.middleCols(first, count)) + 1e-6F))
                              .min(1);
  if (one_in(5)) scales *= 0.2F;
  Eigen::Array<float, HeadMotion::kRows, 1> all;
  all << scales, std::min(scales[0], scales[2]), scales[1], scales[1], std::sqrt(scales.mean()), 1;
  values.array().colwise() *= all;
  for (int axis = 0; axis < 3; ++axis) {
    auto targets = excerpt.targets.row(axis).array();
    if (scales.minCoeff() < 0.8F) targets = (targets > 0).select(kUnknown, targets);
    if (scales[axis] < 0.4F) targets.segment(first, count).setZero();
  }
  values.middleCols(first, count) += made.values;
  values.topRightCorner(HeadMotion::kPoseRows, values.cols() - first - count).colwise() +=
      made.values.col(count - 1).head(HeadMotion::kPoseRows);

  if (made.counts) mark_movement(excerpt.targets, made.axis, first, first + count);
}

void ExcerptSource::vary(HeadMotion& motion) {
  const auto about = [&](float factor) { return log_uniform(random_, 1 / factor, factor); };
  if (one_in(2)) motion = motion.mirrored();
  // A camera may follow the face.
  const float travel = one_in(8) ? 0 : about(1.4F);
  Eigen::Vector<float, HeadMotion::kPoseRows> gains{1, 1, 1, travel, travel, travel};
  gains *= about(1.2F);
  for (float& gain : gains) gain *= about(1.15F);
  Eigen::MatrixXf mixture = gains.asDiagonal();
  for (float& share : mixture.topLeftCorner<3, 3>().reshaped())
    share += static_cast<float>(random_.gaussian(0.06F));
  auto pose = motion.values.topRows<HeadMotion::kPoseRows>();
  pose = mixture * pose;
  const float noise = one_in(4) ? log_uniform(random_, 0.08F, 0.3F) : 0;
  for (float& angle : pose.topRows<3>().reshaped())
    angle += static_cast<float>(random_.gaussian(noise));
  constexpr float kTremorPerDegree = 0.012F;
  auto tremor = motion.values.row(HeadMotion::kTremorRow).array();
  tremor = about(1.5F) * tremor + kTremorPerDegree * noise;
}

HeadMotion ExcerptSource::copied(HeadMotion motion) {
  auto pose = motion.values.topRows<HeadMotion::kPoseRows>();
  const Eigen::MatrixXf clean = pose;

  // A change of frame rate shows each picture a little early or late, in a steady beat.
  const float judder = one_in(2) ? random_.uniform(0.F, 0.8F) : 0;
  const int phase = random_.uniform(0, 5);
  // Each encoding makes the tracker waver anew, and the more where it trembles.
  constexpr float kNoisePerTremor = 35;
  auto tremor = motion.values.row(HeadMotion::kTremorRow);
  const float grain = log_uniform(random_, 0.5F, 2);
  Eigen::Vector<float, HeadMotion::kPoseRows> wavering = decltype(wavering)::Zero();
  for (Index step = 0; step < motion.steps(); ++step) {
    const float late = judder * (static_cast<float>((step + phase) % 5) / 4 - 0.5F);
    const float noise = grain * kNoisePerTremor * std::min(tremor[step], 0.02F);
    for (float& value : wavering)
      value = 0.7F * value + 0.7F * static_cast<float>(random_.gaussian(noise));
    pose.col(step) = interpolate(clean, static_cast<float>(step) + late) + wavering;
    tremor[step] *= log_uniform(random_, 0.6F, 1.6F);
  }
  tremor *= std::pow(grain, 0.3F);
  return motion;
}

}  // namespace facetier
