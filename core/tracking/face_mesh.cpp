#include "core/tracking/face_mesh.h"

#include <Eigen/Geometry>

#include "core/base/installation.h"
#include "core/base/statistics.h"
#include "core/face/mesh_topology.h"
#include "core/media/frame.h"

namespace facetier {
namespace {

constexpr int kFeatureSide = 48;
constexpr int kFeatureChannels = 32;
constexpr int kPatchSide = 16;
constexpr float kPixelsPerFeature = static_cast<float>(FaceMesh::kCropSide) / kFeatureSide;
constexpr float kPatchMargin = 1.5F;
constexpr float kLeastPresence = 0.5F;

using Features = Eigen::Matrix<float, kFeatureChannels, Eigen::Dynamic>;

/// The part's bounds along its own axis, enlarged, as a patch of the feature map.
Transform features_from_patch(const Eigen::Matrix3Xf& points, const MeshTopology::Part& part) {
  const Eigen::Vector3f axis = points.col(part.axis[1]) - points.col(part.axis[0]);
  const Eigen::Rotation2Df turn(std::atan2(axis.y(), axis.x()));
  Eigen::AlignedBox2f bounds;
  for (const int point : part.points) {
    bounds.extend(turn.inverse() * points.col(point).head<2>() / kPixelsPerFeature);
  }
  return Transform(turn) * Eigen::Translation2f(bounds.center()) *
         Eigen::Scaling(Eigen::Vector2f(bounds.sizes() * kPatchMargin / kPatchSide)) *
         Eigen::Translation2f(Eigen::Vector2f::Constant(-kPatchSide / 2.F));
}

Features sample_patch(std::span<const float> values, const Transform& features_from_patch) {
  const Eigen::Map<const Features> features(values.data(), kFeatureChannels,
                                            Eigen::Index{kFeatureSide} * kFeatureSide);
  Features patch = Features::Zero(kFeatureChannels, Eigen::Index{kPatchSide} * kPatchSide);
  for (int cell = 0; cell < patch.cols(); ++cell) {
    const auto [row, column] = std::div(cell, kPatchSide);
    const Eigen::Array2f at =
        (features_from_patch * Eigen::Vector2f(column + 0.5, row + 0.5)).array() - 0.5F;
    const Eigen::Array2i first(cvFloor(at.x()), cvFloor(at.y()));
    for (int corner = 0; corner < 4; ++corner) {
      const Eigen::Array2i near = first + Eigen::Array2i(corner % 2, corner / 2);
      if ((near < 0).any() || (near >= kFeatureSide).any()) continue;
      const float weight = (1 - (at - near.cast<float>()).abs()).prod();
      patch.col(cell) += weight * features.col(near.y() * kFeatureSide + near.x());
    }
  }
  return patch;
}

/// A head gives its points in quarter cells of its patch.
Eigen::Matrix2Xf in_crop(std::span<const float> head, const Transform& features_from_patch) {
  const Eigen::Map<const Eigen::Matrix2Xf> points(head.data(), 2, std::ssize(head) / 2);
  return (features_from_patch.linear() * points).colwise() +
         kPixelsPerFeature * features_from_patch.translation();
}

/// The trunk's 12 x 12 map, less the margin around the face.
Eigen::MatrixXf inner_cells(const Network::Outputs& trunk) {
  constexpr Eigen::Index kSide = 12;
  constexpr Eigen::Index kInner = FaceMesh::kCellsAcross;
  constexpr Eigen::Index kMargin = (kSide - kInner) / 2;
  const auto values = trunk.tensors[3];
  const Eigen::Map<const Eigen::MatrixXf> map(values.data(), std::ssize(values) / (kSide * kSide),
                                              kSide * kSide);
  Eigen::MatrixXf cells(map.rows(), kInner * kInner);
  for (Eigen::Index row = 0; row < kInner; ++row) {
    cells.middleCols(row * kInner, kInner) =
        map.middleCols((row + kMargin) * kSide + kMargin, kInner);
  }
  return cells;
}

}  // namespace

FaceMesh::FaceMesh()
    : trunk_(installed_model("face_mesh_trunk.onnx")),
      heads_(installed_model("face_mesh_heads.onnx")) {}

Network::Outputs FaceMesh::run_trunk(const cv::Mat3b& crop) const {
  return trunk_.run(crop, 1.0 / 255, 0);
}

Eigen::MatrixXf FaceMesh::cells(const cv::Mat3b& crop) const {
  return inner_cells(run_trunk(crop));
}

std::optional<FaceMesh::Result> FaceMesh::run(const cv::Mat3b& crop) const {
  const auto trunk = run_trunk(crop);
  Result result{.points = Eigen::Matrix3Xf::Zero(3, MeshTopology::kPoints),
                .presence = sigmoid(trunk.tensors[2][0])};
  if (result.presence < kLeastPresence) return std::nullopt;
  result.cells = inner_cells(trunk);
  Eigen::Matrix3Xf& points = result.points;
  std::ranges::copy(trunk.tensors[1], points.data());

  const auto& parts = mesh_topology().parts;
  std::array<Transform, 3> placements;
  std::array<Features, 3> patches;
  for (size_t i = 0; i < patches.size(); ++i) {
    placements[i] = features_from_patch(points, parts[i]);
    patches[i] = sample_patch(trunk.tensors[0], placements[i]);
  }
  const auto values = [&](size_t i) { return std::span(patches[i].data(), patches[i].size()); };
  const auto heads = heads_.run({values(0), values(1), values(2)});

  for (size_t i = 0; i < patches.size(); ++i) {
    points(Eigen::seqN(0, 2), parts[i].points) = in_crop(heads.tensors[i], placements[i]);
  }
  for (const Side side : {kRight, kLeft}) {
    // The heads give no depth, so an iris takes that of its eye's corners.
    const auto [from, to] = parts[1 + side].axis;
    auto iris = points.middleCols<5>(MeshTopology::kSurfacePoints + 5 * side);
    iris.topRows<2>() = in_crop(heads.tensors[3 + side], placements[1 + side]);
    iris.row(2).setConstant((points(2, from) + points(2, to)) / 2);
  }
  return result;
}

}  // namespace facetier
