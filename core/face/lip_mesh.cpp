#include "core/face/lip_mesh.h"

#include <numbers>
#include <opencv2/imgproc.hpp>

namespace facetier {
namespace {

const std::vector<Triangle>& texture_triangles() {
  static const std::vector<Triangle> triangles = lip_triangles(2);
  return triangles;
}

}  // namespace

Eigen::Matrix2Xf lip_grid(const Eigen::Matrix2Xf& outlines) {
  const Eigen::Index count = outlines.cols() / kOutlinePoints;
  Eigen::Matrix2Xf grid(2, 2 * count * kLipColumns);
  for (Eigen::Index outline = 0; outline < count; ++outline) {
    const auto points = outlines.middleCols<kOutlinePoints>(outline * kOutlinePoints);
    for (int column = 0; column < kLipColumns; ++column) {
      grid.col(outline * kLipColumns + column) = points.col(upper_point(column));
      grid.col((2 * count - 1 - outline) * kLipColumns + column) = points.col(lower_point(column));
    }
  }
  return grid;
}

std::vector<Triangle> lip_triangles(int outlines) {
  std::vector<Triangle> triangles;
  for (int row = 0; row + 1 < 2 * outlines; ++row) {
    for (int column = 0; column + 1 < kLipColumns; ++column) {
      // The diagonals mirror each other, so that a warp treats both sides of the face alike.
      const bool right = column < kLipColumns / 2;
      const int outward = row * kLipColumns + column + (right ? 0 : 1);
      const int inward = row * kLipColumns + column + (right ? 1 : 0);
      const bool upper = row < outlines;
      triangles.push_back({outward, inward, (upper ? outward : inward) + kLipColumns});
      triangles.push_back({upper ? inward : outward, outward + kLipColumns, inward + kLipColumns});
    }
  }
  return triangles;
}

const Eigen::Matrix2Xf& lip_texture_grid() {
  static const Eigen::Matrix2Xf grid = [] {
    Eigen::Matrix2Xf points(2, 4 * kLipColumns);
    for (int i = 0; i < points.cols(); ++i) {
      // The landmarks crowd toward the corners.
      const float angle =
          std::numbers::pi_v<float> * static_cast<float>(i % kLipColumns) / (kLipColumns - 1);
      const int row = i / kLipColumns;
      points(0, i) = kLipTextureWidth * (1 - std::cos(angle)) / 2;
      points(1, i) = static_cast<float>(row * kLipTextureHeight) / 3;
    }
    return points;
  }();
  return grid;
}

cv::Mat3b read_lip_texture(const cv::Mat3b& picture, const Eigen::Matrix2Xf& lips) {
  // Each value is the mean of four samples, so that teeth do not shimmer.
  cv::Mat2f map(2 * kLipTextureHeight, 2 * kLipTextureWidth, cv::Vec2f::zeros());
  draw_warp(map, texture_triangles(), 2 * lip_texture_grid(), lip_grid(lips));
  cv::Mat3b fine;
  cv::remap(picture, fine, map, {}, cv::INTER_LINEAR, cv::BORDER_REPLICATE);
  cv::Mat3b texture;
  cv::resize(fine, texture, fine.size() / 2, 0, 0, cv::INTER_AREA);
  return texture;
}

cv::Mat draw_lip_texture(const cv::Mat& texture, const Eigen::Matrix2Xf& lips, cv::Size size) {
  // The edge is repeated once, so that only what lies outside the lips falls off the texture.
  cv::Mat padded;
  cv::copyMakeBorder(texture, padded, 1, 1, 1, 1, cv::BORDER_REPLICATE);
  cv::Mat2f map(size, cv::Vec2f::all(-2));
  draw_warp(map, texture_triangles(), lip_grid(lips), lip_texture_grid().array() + 1);
  cv::Mat picture;
  cv::remap(padded, picture, map, {}, cv::INTER_LINEAR, cv::BORDER_CONSTANT);
  return picture;
}

}  // namespace facetier
