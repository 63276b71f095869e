#pragma once

#include <Eigen/Geometry>
#include <array>
#include <memory>
#include <opencv2/core/mat.hpp>

#include "core/timeline/timeline.h"

namespace facetier {

/// Maps points of one picture into another. Positions are continuous: (0, 0) is the top left
/// corner, x runs right and y down, and the first pixel's centre is (0.5, 0.5).
using Transform = Eigen::AffineCompact2f;

/// How luma and chroma bytes stand for colours. The codes are those of ITU-T H.273.
struct ColourEncoding {
  static constexpr int kBt709 = 1;
  static constexpr int kUnspecified = 2;
  static constexpr int kBt601 = 6;

  int matrix = kBt601;
  int primaries = kUnspecified;
  int transfer = kUnspecified;
  bool full_range = false;

  /// Takes (Y, U, V, 1) to (R, G, B), all from 0 to 255.
  [[nodiscard]] cv::Matx34f rgb_from_yuv() const;
  [[nodiscard]] cv::Matx34f yuv_from_rgb() const;
};

/// A decoded picture, as the decoder left it.
///
/// "Image" coordinates are those of the picture as a player shows it: upright, with square pixels.
struct Frame {
  Milliseconds time = 0;
  /// The exact time, in the units of the video's time base.
  std::int64_t ticks = 0;
  /// Y, U and V, 8 bits each. U and V may be smaller than Y.
  std::array<cv::Mat1b, 3> planes;
  ColourEncoding colour;
  cv::Size image_size;
  Transform luma_from_image = Transform::Identity();
  /// Keeps the planes' memory alive.
  std::shared_ptr<void> owner;
};

}  // namespace facetier
