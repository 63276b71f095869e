#pragma once

#include <Eigen/Core>
#include <opencv2/core/mat.hpp>

namespace facetier {

/// Splits a picture into dark (1) and light (0) by adaptive clustering: each level has a mean that
/// varies across the picture, and a pixel leans toward its neighbours' level.
cv::Mat1f dark_pixels(const cv::Mat1b& picture);

inline constexpr int kActivityRegions = 6;

/// The dark pixels in six rectangles, in hundreds: thirds of the way from one lip corner to the
/// other, first above their line and then below it. `corners` are columns, the picture's left
/// first.
Eigen::VectorXf dark_counts(const cv::Mat1f& dark, const Eigen::Matrix2f& corners);

}  // namespace facetier
