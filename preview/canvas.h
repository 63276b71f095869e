#pragma once

#include <string>

#include "core/media/frame.h"

namespace facetier {

/// Draws straight onto the planes of a frame from `upright_copy`. Colours are RGB, and positions
/// and sizes are in image pixels.
class Canvas {
 public:
  explicit Canvas(Frame& frame) : frame_(frame) {}

  void line(const Eigen::Vector2f& from, const Eigen::Vector2f& to, const cv::Vec3f& colour,
            float width);
  /// ASCII text on a black ground, `height` high in all. Gives the area that it took.
  cv::Rect label(const std::string& text, cv::Point top_left, int height, const cv::Vec3f& colour);
  [[nodiscard]] static int label_width(const std::string& text, int height);

 private:
  Frame& frame_;
};

}  // namespace facetier
