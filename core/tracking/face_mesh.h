#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>

#include "core/face/landmarks.h"
#include "models/network/network.h"

namespace facetier {

/// MediaPipe's attention mesh: a trunk places all points, and heads refine the lips and each eye
/// from patches of the trunk's features.
class FaceMesh {
 public:
  static constexpr int kCropSide = 192;
  /// The crop is this many times the face's box.
  static constexpr float kCropMargin = 1.5F;
  static constexpr int kCellsAcross = 8;

  struct Result {
    /// All 478, in the crop's pixels.
    Eigen::Matrix3Xf points;
    float presence = 0;
    /// What the trunk sees in each cell of a grid over the face's box: a column a cell, row by row.
    Eigen::MatrixXf cells;
  };

  FaceMesh();

  /// None if the RGB crop shows no face.
  [[nodiscard]] std::optional<Result> run(const cv::Mat3b& crop) const;
  /// The cells alone, whether or not the crop shows a face.
  [[nodiscard]] Eigen::MatrixXf cells(const cv::Mat3b& crop) const;

 private:
  [[nodiscard]] Network::Outputs run_trunk(const cv::Mat3b& crop) const;

  Network trunk_;
  Network heads_;
};

}  // namespace facetier
