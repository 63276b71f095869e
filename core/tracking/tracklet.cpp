#include "core/tracking/tracklet.h"

#include "core/face/channels.h"
#include "core/face/head_fit.h"

namespace facetier {
namespace {

// One person's clips seldom differ by more than these; two people's mostly do.
constexpr float kOtherColours = 28;
constexpr float kOtherShape = 0.0105F;

}  // namespace

float Likeness::colour_difference(const Likeness& other) const {
  return colours.size() == 0 ? 0 : (colours - other.colours).cwiseAbs().mean();
}

float Likeness::difference(const Likeness& other) const {
  const float shapes = (shape - other.shape).cwiseAbs().mean() / kOtherShape;
  // The second term only breaks ties, in favour of the better match on both.
  const float looks = colour_difference(other) / kOtherColours;
  return std::min(shapes, looks) + 0.02F * (shapes + looks);
}

Tracklet::Sighting::Sighting(const Face& face, const ChannelLayout& layout)
    : box(face.box), frame(face.frame) {
  const auto thumbnail = layout.read(face, channel::kThumbnail);
  likeness.colours =
      Eigen::Map<const Eigen::VectorX<std::uint8_t>>(thumbnail.data(), std::ssize(thumbnail))
          .cast<float>();
  const HeadFit fit = fit_head(face.landmarks);
  const Landmarks upright = fit.upright(face.landmarks);
  const Eigen::Matrix3Xf rigid = upright(Eigen::placeholders::all, rigid_points());
  likeness.shape = rigid.array().isNaN().select(0, rigid).reshaped();

  const auto gap = [&](auto part, int upper, int lower) {
    return upright(1, part[lower]) - upright(1, part[upper]);
  };
  const HeadAngles angles = HeadAngles::of(fit.rotation);
  life << angles.yaw, angles.pitch, angles.roll,
      (gap(region::eye(kRight), 12, 4) + gap(region::eye(kLeft), 12, 4)) / 2,
      gap(region::kInnerLips, 15, 5), upright.row(1).segment<20>(region::brow(kRight).first).mean(),
      fit.origin.head<2>();
  const Eigen::VectorXf cover = hand_cover_at_landmarks(layout, face);
  covered = cover.size() > 0 && cover.mean() > 0.15F;
}

Tracklet::Tracklet(const Sighting& first)
    : first_(first),
      last_(first),
      colour_sum_(Eigen::VectorXd::Zero(first.likeness.colours.size())),
      shape_sum_(Eigen::VectorXd::Zero(first.likeness.shape.size())),
      life_(first.life),
      least_life_(first.life),
      most_life_(first.life) {
  add(first);
}

void Tracklet::add(const Sighting& sighting) {
  last_ = sighting;
  colour_sum_ += sighting.likeness.colours.cast<double>();
  shape_sum_ += sighting.likeness.shape.cast<double>();
  box_sum_ += Eigen::Vector3d(sighting.box.centre.x(), sighting.box.centre.y(), sighting.box.side);
  // A hand that passes before a poster does not bring it to life, nor does one noisy frame.
  if (sighting.covered) return;
  life_ += 0.4F * (sighting.life - life_);
  least_life_ = least_life_.min(life_);
  most_life_ = most_life_.max(life_);
}

Likeness Tracklet::likeness() const {
  const auto count = static_cast<double>(frames().size());
  return {(colour_sum_ / count).cast<float>(), (shape_sum_ / count).cast<float>()};
}

FaceBox Tracklet::mean_box() const {
  const Eigen::Vector3f mean = (box_sum_ / static_cast<double>(frames().size())).cast<float>();
  return {.centre = mean.head<2>(), .side = mean.z()};
}

bool Tracklet::shows_life() const {
  // The most that noise moves each on a small, grainy photograph, in degrees and eye spans.
  const Eigen::Array<float, 6, 1> noise{3.5F, 4, 90, 0.025F, 0.08F, 0.02F};
  const Life range = most_life_ - least_life_;
  if ((range.head<6>() > noise).any()) return true;

  // Even someone who sits still sways. A photograph stays put, or glides far with the camera and
  // does not turn.
  const float travel = range.tail<2>().maxCoeff() / mean_box().side;
  return travel > 0.012F && (travel < 0.12F || range.head<3>().sum() > 4.5F);
}

}  // namespace facetier
