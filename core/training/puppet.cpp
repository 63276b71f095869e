#include "core/training/puppet.h"

#include <numbers>
#include <opencv2/imgproc.hpp>

#include "core/base/error.h"
#include "core/media/crop.h"
#include "core/media/video_reader.h"
#include "core/tracking/face_search.h"
#include "core/tracking/mesh_model.h"
#include "core/training/drawn_hand.h"

namespace facetier {
namespace {

using namespace region;

constexpr int kRingPoints = 16;
constexpr int kBorderPoints = 8;
constexpr int kMovingPoints = kLandmarkCount + kRingPoints;
constexpr float kMargin = 2;

cv::Point2f point(const auto& column) { return {column[0], column[1]}; }

std::vector<Triangle> triangulate(const Eigen::Matrix2Xf& points) {
  constexpr int kSide = Puppet::kSide;
  cv::Subdiv2D mesh(cv::Rect(-4 * kSide, -4 * kSide, 9 * kSide, 9 * kSide));
  for (int i = 0; i < points.cols(); ++i) {
    // The lids slide over the irises, so those are no corners.
    if (i < iris(kRight).first || i >= iris(kLeft).end()) mesh.insert(point(points.col(i)));
  }
  std::vector<cv::Vec6f> corners;
  mesh.getTriangleList(corners);
  std::vector<Triangle> triangles(corners.size());
  for (size_t i = 0; i < corners.size(); ++i) {
    for (int k = 0; k < 3; ++k) {
      (points.colwise() - Eigen::Vector2f(corners[i][2 * k], corners[i][2 * k + 1]))
          .colwise()
          .norm()
          .minCoeff(&triangles[i][k]);
    }
  }
  return triangles;
}

void express(Eigen::Matrix3Xf& face, const Act& act) {
  for (const Side side : {kRight, kLeft}) {
    face.row(1).segment(brow(side).first, brow(side).count).array() -= act.brow_raise;
    for (int i = 1; i < 8; ++i) {
      face.col(eye(side)[16 - i]) +=
          0.97F * act.lids_closed * (face.col(eye(side)[i]) - face.col(eye(side)[16 - i]));
    }
  }
  // The lips start out closed, however they were photographed.
  for (int i = 1; i < 10; ++i) {
    const float gap = 0.97F * (face(1, kInnerLips[i]) - face(1, kInnerLips[20 - i]));
    for (const Region lips : {kOuterLips, kInnerLips}) face(1, lips[i]) -= gap;
  }
  for (const Region lips : {kOuterLips, kInnerLips}) {
    for (int i = 0; i <= 10; ++i) {
      face(1, lips[i]) +=
          act.mouth_opening *
          (0.3F + 0.7F * std::sin(std::numbers::pi_v<float> * static_cast<float>(i) / 10));
    }
    face.row(0).segment(lips.first, lips.count) *= act.mouth_width;
  }
  for (int i = 4; i <= 12; ++i)
    face(1, kJaw[i]) += act.mouth_opening * (1 - static_cast<float>(std::abs(i - 8)) / 6);
}

}  // namespace

Puppet::Puppet(const std::filesystem::path& photograph) {
  const Frame original = read_picture(photograph);
  const auto face_in = [&](const Frame& picture) {
    std::optional<Face> found = find_face(mesh_model(), picture);
    if (!found) throw FileError(photograph, "shows no face");
    return *std::move(found);
  };
  texture_ =
      crop_rgb(original, image_from_crop(face_in(original).box, kMargin, kSide), {kSide, kSide});
  const Landmarks landmarks = face_in(frame_from_rgb(texture_)).landmarks;
  const HeadFit fit = fit_head(landmarks);

  face_points_.resize(3, kMovingPoints);
  face_points_.leftCols<kLandmarkCount>() = fit.upright(landmarks);
  for (int i = 0; i < kRingPoints; ++i) {
    const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(i) / kRingPoints;
    face_points_.col(kLandmarkCount + i) << 1.15F * std::cos(angle), 0.2F + 1.45F * std::sin(angle),
        0.6F;
  }
  texture_points_.resize(2, kMovingPoints + kBorderPoints);
  texture_points_.leftCols(kMovingPoints) =
      ((fit.scale * fit.rotation * face_points_).colwise() + fit.origin).topRows<2>();
  texture_points_.rightCols<kBorderPoints>() =
      kSide / 2.F *
      Eigen::Matrix<float, 2, kBorderPoints>{{-1, 1, 3, 3, 3, 1, -1, -1},
                                             {-1, -1, -1, 1, 3, 3, 3, 1}};
  triangles_ = triangulate(texture_points_);
}

Eigen::Matrix3Xf Puppet::posed(const Act& act) const {
  const Eigen::Vector3f pivot(0, 0.3F, 0.6F);
  constexpr float kPixelsPerEyeSpan = 64;
  Eigen::Matrix3Xf face = face_points_;
  express(face, act);
  Eigen::Matrix3Xf points(3, texture_points_.cols());
  points.topRows<2>() = texture_points_;
  points.row(2).setConstant(kSide);
  points.leftCols(kMovingPoints) =
      (act.size * kPixelsPerEyeSpan * act.head.rotation() * (face.colwise() - pivot)).colwise() +
      Eigen::Vector3f(kSide, kSide, 0) / 2;
  return points;
}

cv::Mat3b Puppet::render(const Act& act) const {
  const Eigen::Matrix3Xf points = posed(act);
  auto far_first = triangles_;
  std::ranges::stable_sort(far_first, std::greater{}, [&](const auto& t) {
    return points(2, t[0]) + points(2, t[1]) + points(2, t[2]);
  });

  cv::Mat2f map(kSide, kSide, cv::Vec2f::zeros());
  draw_warp(map, far_first, points.topRows<2>(), texture_points_);
  cv::Mat3b picture;
  cv::remap(texture_, picture, map, {}, cv::INTER_LINEAR, cv::BORDER_REPLICATE);

  const auto outline = [](const Eigen::Matrix3Xf& from, Region part) {
    std::vector<cv::Point> corners(part.count);
    for (int i = 0; i < part.count; ++i)
      corners[i] = 16 * (point(from.col(part[i])) - cv::Point2f(0.5F, 0.5F));
    return std::vector<std::vector<cv::Point>>{corners};
  };
  const cv::Vec3f skin = texture_(kSide / 2, kSide / 2 + 20);
  if (act.mouth_opening > 0.02F)
    cv::fillPoly(picture, outline(points, kInnerLips), {45, 20, 22}, cv::LINE_AA, 4);
  // Stretched over the eye, a small photograph's lid is a dark smear, so a closed one is painted.
  for (const Side side : {kRight, kLeft}) {
    if (act.lids_closed < 0.5F) continue;
    const auto open_eye = outline(posed({.head = act.head, .size = act.size}), eye(side));
    cv::fillPoly(picture, open_eye, 0.85 * skin, cv::LINE_AA, 4);
    cv::polylines(picture, open_eye, true, 0.85 * skin, 4, cv::LINE_AA, 4);
    cv::polylines(picture, outline(points, {eye(side).first, 9}), false, {40, 28, 25}, 1,
                  cv::LINE_AA, 4);
  }
  if (act.hand_on >= 0) {
    cv::RNG random(7);
    draw_hand(picture, {point(points.col(act.hand_on)), kSide / kMargin, skin}, random);
  }
  return picture;
}

Landmarks Puppet::landmarks(const Act& act) const { return posed(act).leftCols<kLandmarkCount>(); }

}  // namespace facetier
