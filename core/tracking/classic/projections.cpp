#include "core/tracking/classic/projections.h"

#include <opencv2/imgproc.hpp>

namespace facetier {
namespace {

using Plane = Eigen::Array<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// Lets OpenCV read or fill a plane.
cv::Mat1f view(Plane& plane) {
  return {static_cast<int>(plane.rows()), static_cast<int>(plane.cols()), plane.data()};
}

Plane colour(const cv::Mat3f& patch, int channel) {
  Plane plane(patch.rows, patch.cols);
  cv::extractChannel(patch, view(plane), channel);
  return plane;
}

float deviation(const Plane& plane) { return std::sqrt((plane - plane.mean()).square().mean()); }

/// In logarithms, contrast does not depend on the strength of the light.
Plane lightness(const cv::Mat3f& patch) {
  Plane grey(patch.rows, patch.cols);
  cv::cvtColor(patch, view(grey), cv::COLOR_RGB2GRAY);
  return (grey + 8).log();
}

/// In standard deviations of the patch, so that it depends on neither the light nor the skin.
Plane darkness(const cv::Mat3f& patch) {
  constexpr float kLeastContrast = 0.05F;
  const Plane light = lightness(patch);
  return (light.mean() - light) / (deviation(light) + kLeastContrast);
}

/// Each edge votes for a centre on its dark side, an iris's radius away. A lid or its lashes vote
/// too, so votes count only where they come from both the left and the right.
Plane radial_symmetry(const Plane& slope_x, const Plane& slope_y) {
  constexpr float kRadius = 6;
  std::array<Plane, 2> votes;
  votes.fill(Plane::Zero(slope_x.rows(), slope_x.cols()));
  for (int y = 0; y < slope_x.rows(); ++y) {
    for (int x = 0; x < slope_x.cols(); ++x) {
      const cv::Point2f slope(slope_x(y, x), slope_y(y, x));
      const cv::Point centre =
          cv::Point2f(cv::Point(x, y)) + slope * kRadius / (cv::norm(slope) + 1e-6);
      if (centre.inside({{}, view(votes[0]).size()}))
        votes[slope.x > 0 ? 0 : 1](centre.y, centre.x) += std::abs(slope.x);
    }
  }
  for (Plane& side : votes) cv::GaussianBlur(view(side), view(side), {}, 2);
  return (votes[0] * votes[1]).sqrt();
}

}  // namespace

// Each cue is shifted to be about zero between its two kinds of band.

Cues brow_cues(std::span<const cv::Mat3f> slants) {
  constexpr int kReach = 5;
  constexpr int kRowsOfEye = 14;
  const cv::Mat3f& patch = slants[0];
  Eigen::ArrayXf line = Eigen::ArrayXf::Zero(patch.rows);
  for (const cv::Mat3f& slanted : slants) {
    const Eigen::ArrayXf light = lightness(slanted).rowwise().mean();
    for (int row = 0; row < patch.rows - kRowsOfEye; ++row) {
      // The hairline and the eye's socket are light on one side only.
      const auto [dimmer, brighter] =
          std::minmax(light[std::max(row - kReach, 0)], light[row + kReach]);
      line[row] = std::max(line[row], std::lerp(dimmer, brighter, 0.3F) - light[row]);
    }
  }

  int lightest = 0;
  lightness(patch).rowwise().mean().maxCoeff(&lightest);
  const cv::Scalar skin = cv::mean(patch.row(lightest));
  Plane distance = Plane::Zero(patch.rows, patch.cols);
  for (int i = 0; i < 3; ++i) distance += (colour(patch, i) - static_cast<float>(skin[i])).square();
  distance = distance.sqrt();
  const auto plainly_unlike = static_cast<float>(0.2 * cv::norm(skin) + 1);

  Cues cues = Cues::Zero(patch.rows, 3);
  cues.col(0) = line / (line.maxCoeff() + 0.03F) - 0.4F;
  cues.col(1) = (distance / (distance + plainly_unlike)).rowwise().mean() - 0.4F;
  return cues;
}

Cues eye_cues(const cv::Mat3f& patch) {
  Plane dark = darkness(patch);
  Plane slope_x(patch.rows, patch.cols);
  Plane slope_y(patch.rows, patch.cols);
  cv::Sobel(view(dark), view(slope_x), -1, 1, 0, 3, 0.125);
  cv::Sobel(view(dark), view(slope_y), -1, 0, 1, 3, 0.125);
  // The corners are dark whatever the lids do.
  const auto inside = [&](const Plane& plane, int margin) -> Plane {
    return plane.middleCols(margin, patch.cols - 2 * margin);
  };
  Cues cues(patch.rows, 3);
  cues.col(0) = inside(dark, 6).rowwise().mean();
  cues.col(1) = 10 * inside(slope_x, 3).abs().rowwise().mean() - 0.5F;
  cues.col(2) = 10 * inside(radial_symmetry(slope_x, slope_y), 5).rowwise().maxCoeff() - 0.5F;
  return cues;
}

Cues lip_cues(const cv::Mat3f& patch) {
  const Plane red = colour(patch, 0) + 4;
  const Plane hue = red / (red + colour(patch, 1) + 4);
  // Below the nostrils, and on the chin.
  const float skin = (hue.middleRows(4, 8).mean() + hue.bottomRows(8).mean()) / 2;
  const Plane redder = (hue - skin) / (1.5F * (deviation(hue) + 0.005F));
  Cues cues(patch.rows, 3);
  cues.col(0) = darkness(patch).rowwise().mean();
  cues.col(1) = 2 * redder.max(0).min(1).rowwise().mean() - 0.6F;
  cues.col(2) = 2 * (-redder).max(0).min(1).rowwise().mean();
  return cues;
}

}  // namespace facetier
