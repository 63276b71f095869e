#pragma once

#include <vector>

#include "core/face/landmarks.h"
#include "models/piecewise_affine.h"

namespace facetier {

/// The outer outline, then the inner.
inline constexpr Region kLips{region::kOuterLips.first, 2 * region::kOuterLips.count};
inline constexpr int kOutlinePoints = region::kOuterLips.count;

/// The points of an outline stand in columns, from the signer's right corner to the left one.
inline constexpr int kLipColumns = kOutlinePoints / 2 + 1;
constexpr int lower_point(int column) { return column; }
constexpr int upper_point(int column) { return (kOutlinePoints - column) % kOutlinePoints; }

/// Outlines that lie one inside another, the outermost first, as the rows of a grid from top to
/// bottom: their upper halves, then their lower halves.
Eigen::Matrix2Xf lip_grid(const Eigen::Matrix2Xf& outlines);
/// The triangles of the grid of this many outlines.
std::vector<Triangle> lip_triangles(int outlines);

/// A lip texture shows the mouth with its shape taken out, stretched over a rectangle: the upper
/// lip, the gap and the lower lip each fill a third of its rows.
inline constexpr int kLipTextureWidth = 16;
inline constexpr int kLipTextureHeight = 12;
inline constexpr int kLipTextureValues = 3 * kLipTextureWidth * kLipTextureHeight;

/// Where the points of the lips' grid lie in a texture.
const Eigen::Matrix2Xf& lip_texture_grid();

/// The texture of the lips that lie at these points of an RGB picture.
cv::Mat3b read_lip_texture(const cv::Mat3b& picture, const Eigen::Matrix2Xf& lips);

/// The reverse: a texture of any kind laid over the lips, in a picture that is zero elsewhere.
cv::Mat draw_lip_texture(const cv::Mat& texture, const Eigen::Matrix2Xf& lips, cv::Size size);

}  // namespace facetier
