#include "mouthing/activity.h"

#include <opencv2/imgproc.hpp>

namespace facetier {
namespace {

/// The windows of the local means shrink from round to round.
constexpr std::array kWindows{25, 13};
/// In nats, for each neighbour of the other level.
constexpr float kCohesion = 0.5F;
/// Where a window holds none of a level, its mean over the whole picture stands in.
constexpr float kGlobalShare = 0.05F;
constexpr float kAbove = 10;
constexpr float kBelow = 14;

Eigen::Map<Eigen::ArrayXf> values(cv::Mat1f& picture) {
  return {picture[0], static_cast<Eigen::Index>(picture.total())};
}

cv::Mat1f local_mean(const cv::Mat1f& picture, int window) {
  cv::Mat1f mean;
  cv::blur(picture, mean, {window, window});
  return mean;
}

/// How much of each of `count` pixels lies between two positions.
Eigen::VectorXf coverage(int count, float from, float to) {
  const Eigen::ArrayXf starts = Eigen::ArrayXf::LinSpaced(count, 0, static_cast<float>(count - 1));
  return ((starts + 1).min(to) - starts.max(from)).max(0);
}

}  // namespace

cv::Mat1f dark_pixels(const cv::Mat1b& picture) {
  cv::Mat1f grey_picture;
  picture.convertTo(grey_picture, CV_32F);
  // One threshold for the whole picture gives the start.
  cv::Mat1b start;
  cv::threshold(picture, start, 0, 1, cv::THRESH_BINARY_INV | cv::THRESH_OTSU);
  cv::Mat1f dark_picture;
  start.convertTo(dark_picture, CV_32F);
  const auto low = static_cast<float>(cv::mean(picture, start)[0]);
  const auto high = static_cast<float>(cv::mean(picture, start == 0)[0]);

  cv::Mat1f product(picture.size());
  const auto grey = values(grey_picture);
  auto dark = values(dark_picture);
  for (const int window : kWindows) {
    values(product) = dark * grey;
    cv::Mat1f share = local_mean(dark_picture, window);
    cv::Mat1f of_dark = local_mean(product, window);
    cv::Mat1f of_all = local_mean(grey_picture, window);
    cv::Mat1f around = local_mean(dark_picture, 3);
    const Eigen::ArrayXf from_low =
        (grey - (values(of_dark) + kGlobalShare * low) / (values(share) + kGlobalShare)).square();
    const Eigen::ArrayXf from_high =
        (grey - (values(of_all) - values(of_dark) + kGlobalShare * high) /
                    (1 - values(share) + kGlobalShare))
            .square();
    const float variance = (dark * from_low + (1 - dark) * from_high).mean() + 1;
    const Eigen::ArrayXf dark_neighbours = 9 * values(around) - dark;
    dark = ((from_high - from_low) / (2 * variance) + kCohesion * (2 * dark_neighbours - 8) > 0)
               .cast<float>();
  }
  return dark_picture;
}

Eigen::VectorXf dark_counts(const cv::Mat1f& dark, const Eigen::Matrix2f& corners) {
  const auto pixels = Eigen::MatrixXf::Map(dark[0], dark.cols, dark.rows);
  const float line = corners.row(1).mean();
  const float third = (corners(0, 1) - corners(0, 0)) / 3;
  Eigen::VectorXf counts(kActivityRegions);
  Eigen::Index region = 0;
  for (const auto& [top, bottom] : {std::pair(line - kAbove, line), {line, line + kBelow}}) {
    const Eigen::VectorXf in_columns = pixels * coverage(dark.rows, top, bottom);
    for (const float place : {0.F, 1.F, 2.F}) {
      const float left = corners(0, 0) + place * third;
      counts[region++] = in_columns.dot(coverage(dark.cols, left, left + third)) / 100;
    }
  }
  return counts;
}

}  // namespace facetier
