#include "core/face/head_fit.h"

#include <Eigen/Dense>
#include <array>
#include <numbers>
#include <numeric>

namespace facetier {
namespace {

using namespace region;

constexpr float kDegrees = 180 / std::numbers::pi_v<float>;

constexpr auto kRigidPoints = [] {
  std::array<int, 12 + kSkull.count> points{
      eye(kRight)[0], eye(kRight)[8], eye(kLeft)[0], eye(kLeft)[8], kNoseBridge[0], kNoseBridge[1],
      kNoseBridge[2], kNoseBridge[3], kJaw[0],       kJaw[1],       kJaw[15],       kJaw[16]};
  std::iota(points.end() - kSkull.count, points.end(), kSkull.first);
  return points;
}();

/// Sums over the rigid points that a tracker gives, of the centred tracked and reference faces.
struct Moments {
  Eigen::Vector3f tracked_mean = Eigen::Vector3f::Zero();
  Eigen::Vector3f reference_mean = Eigen::Vector3f::Zero();
  Eigen::Matrix3f cross = Eigen::Matrix3f::Zero();
  Eigen::Matrix3f reference_scatter = Eigen::Matrix3f::Zero();

  explicit Moments(const Landmarks& tracked) {
    const Landmarks& reference = reference_face();
    float count = 0;
    for (const int point : kRigidPoints) {
      if (tracked.col(point).hasNaN()) continue;
      tracked_mean += tracked.col(point);
      reference_mean += reference.col(point);
      ++count;
    }
    tracked_mean /= count;
    reference_mean /= count;
    for (const int point : kRigidPoints) {
      if (tracked.col(point).hasNaN()) continue;
      const Eigen::Vector3f offset = reference.col(point) - reference_mean;
      cross += (tracked.col(point) - tracked_mean) * offset.transpose();
      reference_scatter += offset * offset.transpose();
    }
  }
};

Eigen::Matrix3f nearest_rotation(const Eigen::Matrix3f& matrix) {
  if (!matrix.allFinite()) return Eigen::Matrix3f::Identity();
  const Eigen::JacobiSVD<Eigen::Matrix3f, Eigen::ComputeFullU | Eigen::ComputeFullV> svd(matrix);
  const float handedness = (svd.matrixU() * svd.matrixV().transpose()).determinant();
  return svd.matrixU() * Eigen::Vector3f(1, 1, handedness).asDiagonal() * svd.matrixV().transpose();
}

}  // namespace

HeadAngles HeadAngles::of(const Eigen::Matrix3f& rotation) {
  return {.yaw = kDegrees * std::asin(std::clamp(rotation(2, 0), -1.F, 1.F)),
          .pitch = -kDegrees * std::atan2(rotation(2, 1), rotation(2, 2)),
          .roll = kDegrees * std::atan2(rotation(1, 0), rotation(0, 0))};
}

Eigen::Matrix3f HeadAngles::rotation() const {
  return (Eigen::AngleAxisf(roll / kDegrees, Eigen::Vector3f::UnitZ()) *
          Eigen::AngleAxisf(-yaw / kDegrees, Eigen::Vector3f::UnitY()) *
          Eigen::AngleAxisf(-pitch / kDegrees, Eigen::Vector3f::UnitX()))
      .matrix();
}

Landmarks HeadFit::upright(const Landmarks& landmarks) const {
  return (rotation.transpose() / scale).lazyProduct(landmarks.colwise() - origin);
}

std::span<const int> rigid_points() { return kRigidPoints; }

HeadFit fit_head(const Landmarks& landmarks) {
  const Moments moments(landmarks);
  HeadFit fit;
  fit.rotation = nearest_rotation(moments.cross);
  fit.scale = moments.cross.cwiseProduct(fit.rotation).sum() / moments.reference_scatter.trace();
  fit.origin = moments.tracked_mean - fit.scale * fit.rotation * moments.reference_mean;
  return fit;
}

Landmarks with_reference_depth(Landmarks flat) {
  // The best linear projection of the reference gives two rows of the scaled rotation.
  const Moments moments(flat);
  Eigen::Matrix3f projection = moments.cross * moments.reference_scatter.inverse();
  projection.row(2).setZero();
  const Eigen::Matrix3f rotation = nearest_rotation(projection);
  const float scale = projection.cwiseProduct(rotation).sum() / 2;

  // Each point goes where its ray meets its own depth in the face, so expressions are kept.
  constexpr float kMostOblique = 0.3F;
  const Eigen::Vector3f inward = rotation.col(2);
  const Landmarks& reference = reference_face();
  for (int point = 0; point < kLandmarkCount; ++point) {
    const float depth = scale * (reference(2, point) - moments.reference_mean.z());
    const float sideways = inward.head<2>().dot((flat.col(point) - moments.tracked_mean).head<2>());
    flat(2, point) = (depth - sideways) / std::max(inward.z(), kMostOblique);
  }
  return flat;
}

Landmarks mirrored(const Landmarks& landmarks) {
  Landmarks result = landmarks;
  const auto swap = [&](int a, int b) { result.col(a).swap(result.col(b)); };
  for (const auto part : {brow, eye, iris}) {
    for (int i = 0; i < part(kRight).count; ++i) swap(part(kRight)[i], part(kLeft)[i]);
  }
  for (const Side side : {kRight, kLeft}) swap(iris(side)[1], iris(side)[3]);
  for (const Region lips : {kOuterLips, kInnerLips}) {
    for (int i = 0; i < 5; ++i) swap(lips[i], lips[10 - i]);
    for (int i = 11; i < 15; ++i) swap(lips[i], lips[30 - i]);
  }
  for (const Region line : {kNoseBase, kJaw}) {
    result.middleCols(line.first, line.count).rowwise().reverseInPlace();
  }
  for (int i = 1; i + 1 < kSkull.count; i += 2) swap(kSkull[i], kSkull[i + 1]);
  result.row(0) *= -1;
  return result;
}

}  // namespace facetier
