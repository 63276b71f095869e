#pragma once

#include <Eigen/Core>
#include <filesystem>
#include <memory>
#include <opencv2/core/mat.hpp>
#include <span>
#include <string>
#include <vector>

namespace facetier {

/// A grey picture with the true points in it, and the square that a search would start from.
struct ShapeExample {
  cv::Mat1b picture;
  cv::Rect square;
  Eigen::Matrix2Xf points;
};

struct ShapeTrainingOptions {
  int cascades = 12;
  int trees_per_cascade = 160;
  /// The number of starting shapes for each example.
  int starts = 3;
};

/// How a predictor is stored: as dlib does it, or at a sixth of the size with a byte for each step.
enum class PredictorFormat : std::uint8_t { kDlib, kCompact };

/// dlib's cascade of regression trees, which moves a mean shape onto a face.
class ShapePredictor {
 public:
  /// Either format. Throws a FileError if the file is something else, or damaged.
  explicit ShapePredictor(const std::filesystem::path& file);

  /// The content of a new predictor's file.
  static std::string train(std::vector<ShapeExample> examples, const ShapeTrainingOptions& options,
                           PredictorFormat format);

  [[nodiscard]] const std::string& file_fingerprint() const { return fingerprint_; }
  /// In a square from (0, 0) to (1, 1).
  [[nodiscard]] const Eigen::Matrix2Xf& mean_shape() const { return mean_shape_; }
  /// The points from each starting square, to the nearest pixel.
  [[nodiscard]] std::vector<Eigen::Matrix2Xf> predict(const cv::Mat1b& picture,
                                                      std::span<const cv::Rect> squares) const;

 private:
  struct Trees;
  std::shared_ptr<const Trees> trees_;
  Eigen::Matrix2Xf mean_shape_;
  std::string fingerprint_;
};

}  // namespace facetier
