#pragma once

#include <Eigen/Core>
#include <array>
#include <opencv2/core/mat.hpp>
#include <span>

namespace facetier {

/// Three columns of a matrix of points.
using Triangle = std::array<int, 3>;

/// Draws a piecewise-affine warp into a map for `cv::remap`: each pixel under a triangle of
/// `in_map` gets its place in the same triangle of `in_source`. Other pixels are left as they are.
/// Points are continuous positions, with the first pixel's centre at (0.5, 0.5).
void draw_warp(cv::Mat2f& map, std::span<const Triangle> triangles, const Eigen::Matrix2Xf& in_map,
               const Eigen::Matrix2Xf& in_source);

}  // namespace facetier
