#pragma once

#include <filesystem>
#include <opencv2/core/mat.hpp>

#include "core/face/face.h"
#include "models/perceptron.h"

namespace facetier {

/// Sees where a hand lies over the face, in features that the mesh has computed anyway. Each of
/// the mesh's cells gives the cover of its four quarters.
class HandCover {
 public:
  explicit HandCover(const std::filesystem::path& model);

  /// The hand_cover stream over `wanted`, from cells that were taken over `seen`.
  [[nodiscard]] cv::Mat1b find(const Eigen::MatrixXf& cells, const FaceBox& seen,
                               const FaceBox& wanted) const;

  /// The text of a model file.
  static std::string model_text(const Perceptron& perceptron);
  /// What the model should answer for each cell, given the true cover over the face's box.
  static Eigen::MatrixXf targets(const cv::Mat1f& cover);

 private:
  Perceptron perceptron_;
};

}  // namespace facetier
