#pragma once

#include <array>
#include <opencv2/core/mat.hpp>

#include "core/face/face.h"

namespace facetier {

/// The classic tracker sees a face in a crop of this many pixels and this many times its box.
inline constexpr int kClassicCropSide = 192;
inline constexpr float kClassicCropMargin = 1.5F;

/// The landmarks that our own predictor places: the corners of the eyes and the mouth, and a few
/// points of the nose and the jaw.
inline constexpr std::array kCoarsePoints{
    region::eye(kRight)[0], region::eye(kRight)[8], region::eye(kLeft)[0],  region::eye(kLeft)[8],
    region::kOuterLips[0],  region::kOuterLips[10], region::kNoseBridge[0], region::kNoseBridge[3],
    region::kNoseBase[0],   region::kNoseBase[2],   region::kNoseBase[4],   region::kJaw[1],
    region::kJaw[4],        region::kJaw[8],        region::kJaw[12],       region::kJaw[15]};

/// Flat landmarks, with the nose and the jaw filled in between the coarse points.
Landmarks from_coarse_points(const Eigen::Matrix2Xf& points);

/// What a predictor reads: the crop in grey, with the contrast of the face made standard.
cv::Mat1b predictor_picture(const cv::Mat3b& crop);

}  // namespace facetier
