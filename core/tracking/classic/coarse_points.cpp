#include "core/tracking/classic/coarse_points.h"

#include <opencv2/imgproc.hpp>

#include "core/base/statistics.h"

namespace facetier {

Landmarks from_coarse_points(const Eigen::Matrix2Xf& points) {
  Landmarks landmarks = Landmarks::Constant(kUnknown);
  for (int i = 0; i < std::ssize(kCoarsePoints); ++i)
    landmarks.col(kCoarsePoints[i]) << points.col(i), 0;
  for (const Region line : {region::kNoseBase, region::kJaw}) {
    for (size_t i = 1; i < kCoarsePoints.size(); ++i) {
      const int from = kCoarsePoints[i - 1];
      const int to = kCoarsePoints[i];
      if (from < line.first || to >= line.end()) continue;
      for (int point = from + 1; point < to; ++point) {
        const float share = static_cast<float>(point - from) / static_cast<float>(to - from);
        landmarks.col(point) = (1 - share) * landmarks.col(from) + share * landmarks.col(to);
      }
    }
  }
  return landmarks;
}

cv::Mat1b predictor_picture(const cv::Mat3b& crop) {
  constexpr double kContrast = 36;
  cv::Mat1b grey;
  cv::cvtColor(crop, grey, cv::COLOR_RGB2GRAY);
  // The trees compare single pixels, so noise would shake the points.
  cv::GaussianBlur(grey, grey, {}, crop.cols / 180.0);
  cv::Scalar mean;
  cv::Scalar deviation;
  const cv::Size size = grey.size();
  cv::meanStdDev(grey({cv::Point(size * 3 / 10), size * 4 / 10}), mean, deviation);
  const double gain = kContrast / (deviation[0] + 2);
  grey.convertTo(grey, CV_8U, gain, 140 - gain * mean[0]);
  return grey;
}

}  // namespace facetier
