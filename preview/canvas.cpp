#include "preview/canvas.h"

#include <opencv2/imgproc.hpp>

namespace facetier {
namespace {

constexpr int kFont = cv::FONT_HERSHEY_SIMPLEX;
constexpr int kSubpixelBits = 4;

double font_scale(int height) { return height / 36.0; }
int stroke(int height) { return std::max(height / 16, 1); }

}  // namespace

void Canvas::line(const Eigen::Vector2f& from, const Eigen::Vector2f& to, const cv::Vec3f& colour,
                  float width) {
  if (!from.allFinite() || !to.allFinite()) return;
  const cv::Vec3f yuv =
      frame_.colour.yuv_from_rgb() * cv::Vec4f(colour[0], colour[1], colour[2], 1);
  for (int plane = 0; plane < 3; ++plane) {
    const float scale = plane == 0 ? 1 : 0.5F;
    const auto fixed = [&](const Eigen::Vector2f& point) {
      const Eigen::Array2f at = (scale * point.array() - 0.5F) * (1 << kSubpixelBits);
      return cv::Point(cvRound(at.x()), cvRound(at.y()));
    };
    cv::line(frame_.planes[plane], fixed(from), fixed(to), yuv[plane],
             std::max(cvRound(scale * width), 1), cv::LINE_AA, kSubpixelBits);
  }
}

int Canvas::label_width(const std::string& text, int height) {
  return cv::getTextSize(text, kFont, font_scale(height), stroke(height), nullptr).width +
         height / 2;
}

cv::Rect Canvas::label(const std::string& text, cv::Point top_left, int height,
                       const cv::Vec3f& colour) {
  const cv::Rect area(top_left, cv::Size(label_width(text, height), height));
  const cv::Matx34f yuv_from_rgb = frame_.colour.yuv_from_rgb();
  const cv::Vec3f ink = yuv_from_rgb * cv::Vec4f(colour[0], colour[1], colour[2], 1);
  // The whole ground takes the ink's hue, since chroma is too coarse for letters.
  cv::rectangle(frame_.planes[0], area, yuv_from_rgb(0, 3), cv::FILLED);
  for (const int plane : {1, 2}) {
    cv::rectangle(frame_.planes[plane], cv::Rect(area.tl() / 2, area.br() / 2), ink[plane],
                  cv::FILLED);
  }
  cv::putText(frame_.planes[0], text, top_left + cv::Point(height / 4, 3 * height / 4), kFont,
              font_scale(height), ink[0], stroke(height), cv::LINE_AA);
  return area;
}

}  // namespace facetier
