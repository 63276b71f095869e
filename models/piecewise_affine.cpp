#include "models/piecewise_affine.h"

#include <Eigen/LU>
#include <algorithm>
#include <cmath>

namespace facetier {
namespace {

/// The first of `count` pixels whose centre lies at or after a position.
int pixel_from(float position, int count) {
  return static_cast<int>(std::ceil(std::clamp(position - 0.5F, 0.F, static_cast<float>(count))));
}

/// Two triangles compute a shared edge alike, so no pixel falls between them.
float crossing(const Eigen::Vector2f& upper, const Eigen::Vector2f& lower, float y) {
  return upper.x() + (lower.x() - upper.x()) * (y - upper.y()) / (lower.y() - upper.y());
}

}  // namespace

void draw_warp(cv::Mat2f& map, std::span<const Triangle> triangles, const Eigen::Matrix2Xf& in_map,
               const Eigen::Matrix2Xf& in_source) {
  constexpr float kLeastArea = 1e-3F;
  for (Triangle corners : triangles) {
    std::ranges::sort(corners, {}, [&](int corner) { return in_map(1, corner); });
    const auto edges = [&](const Eigen::Matrix2Xf& points) {
      Eigen::Matrix2f both;
      both.col(0) = points.col(corners[1]) - points.col(corners[0]);
      both.col(1) = points.col(corners[2]) - points.col(corners[0]);
      return both;
    };
    if (!(std::abs(edges(in_map).determinant()) > kLeastArea)) continue;
    const Eigen::Matrix2f slope = edges(in_source) * edges(in_map).inverse();
    const Eigen::Vector2f top = in_map.col(corners[0]);
    const Eigen::Vector2f middle = in_map.col(corners[1]);
    const Eigen::Vector2f bottom = in_map.col(corners[2]);
    const Eigen::Vector2f origin = in_source.col(corners[0]).array() - 0.5F;

    const int end_row = pixel_from(bottom.y(), map.rows);
    for (int row = pixel_from(top.y(), map.rows); row < end_row; ++row) {
      const float y = static_cast<float>(row) + 0.5F;
      const float one = crossing(top, bottom, y);
      const float other = y < middle.y() ? crossing(top, middle, y) : crossing(middle, bottom, y);
      const int first = pixel_from(std::min(one, other), map.cols);
      const int end = pixel_from(std::max(one, other), map.cols);
      Eigen::Vector2f at =
          origin + slope * (Eigen::Vector2f(static_cast<float>(first) + 0.5F, y) - top);
      for (int x = first; x < end; ++x, at += slope.col(0)) map(row, x) = {at.x(), at.y()};
    }
  }
}

}  // namespace facetier
