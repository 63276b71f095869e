#include "core/media/crop.h"

#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

namespace facetier {
namespace {

/// Bilinear sampling is clean while it steps less than this many source pixels at a time.
constexpr float kLongestStep = 1.5F;
constexpr int kNeutralChroma = 128;

cv::Mat warp(const cv::Mat& source, const Transform& source_from_result, cv::Size size,
             Outside outside, int black) {
  // OpenCV counts from pixel centres.
  const Transform m =
      Eigen::Translation2f(-0.5F, -0.5F) * source_from_result * Eigen::Translation2f(0.5F, 0.5F);
  cv::Mat result;
  cv::warpAffine(source, result, cv::Matx23d(m(0, 0), m(0, 1), m(0, 2), m(1, 0), m(1, 1), m(1, 2)),
                 size, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP,
                 outside == Outside::kBlack ? cv::BORDER_CONSTANT : cv::BORDER_REPLICATE, black);
  return result;
}

cv::Mat sample_plane(const cv::Mat1b& plane, const Transform& plane_from_crop, cv::Size size,
                     Outside outside, int black) {
  const float step = std::sqrt(std::abs(plane_from_crop.linear().determinant()));
  int shrink = 1;
  while (step / static_cast<float>(shrink) >= kLongestStep) shrink *= 2;

  // The part to shrink is aligned to a fixed grid, so that a moving crop does not shimmer.
  const Eigen::AlignedBox2f bounds =
      Eigen::AlignedBox2f(Eigen::Vector2f::Zero(), Eigen::Vector2f(size.width, size.height))
          .transformed(plane_from_crop);
  const auto cell = [&](float position, int margin, int limit) {
    const int wanted = cvFloor(position / static_cast<float>(shrink)) + margin;
    return shrink * std::clamp(wanted, 0, limit / shrink);
  };
  const cv::Rect part(
      cv::Point(cell(bounds.min().x(), -1, plane.cols), cell(bounds.min().y(), -1, plane.rows)),
      cv::Point(cell(bounds.max().x(), 2, plane.cols), cell(bounds.max().y(), 2, plane.rows)));
  if (shrink == 1 || part.empty()) return warp(plane, plane_from_crop, size, outside, black);

  cv::Mat shrunk = plane(part);
  for (int done = 1; done < shrink; done *= 2) {
    cv::resize(shrunk, shrunk, shrunk.size() / 2, 0, 0, cv::INTER_AREA);
  }
  const Transform shrunk_from_crop = Eigen::Scaling(1 / static_cast<float>(shrink)) *
                                     Eigen::Translation2f(-Eigen::Vector2f(part.x, part.y)) *
                                     plane_from_crop;
  return warp(shrunk, shrunk_from_crop, size, outside, black);
}

/// In memory of its own. Where it shrinks, pixels are averaged first.
cv::Mat resized(cv::Mat plane, cv::Size size) {
  while (std::min(plane.cols / size.width, plane.rows / size.height) >= 2) {
    const cv::Size half = plane.size() / 2;
    cv::resize(plane(cv::Rect({}, half * 2)), plane, half, 0, 0, cv::INTER_AREA);
  }
  cv::Mat result;
  cv::resize(plane, result, size);
  return result;
}

int black_of(const Frame& frame, int plane) {
  if (plane > 0) return kNeutralChroma;
  return frame.colour.full_range ? 0 : 16;
}

cv::Mat sample_frame(const Frame& frame, int plane, const Transform& image_from_crop, cv::Size size,
                     Outside outside) {
  const auto subsampling = [](int luma, int own) {
    return 1 / std::round(static_cast<float>(luma) / static_cast<float>(own));
  };
  const auto plane_from_luma =
      Eigen::Scaling(subsampling(frame.planes[0].cols, frame.planes[plane].cols),
                     subsampling(frame.planes[0].rows, frame.planes[plane].rows));

  return sample_plane(frame.planes[plane],
                      plane_from_luma * frame.luma_from_image * image_from_crop, size, outside,
                      black_of(frame, plane));
}

}  // namespace

cv::Mat3b crop_rgb(const Frame& frame, const Transform& image_from_crop, cv::Size size,
                   Outside outside) {
  std::array<cv::Mat, 3> planes;
  planes[0] = sample_frame(frame, 0, image_from_crop, size, outside);
  for (const int i : {1, 2}) {
    // Warping is the costly step, and colour needs only half the detail.
    const cv::Size even = even_size(size);
    cv::resize(sample_frame(frame, i, image_from_crop * Eigen::Scaling(2.F), even / 2, outside),
               planes[i], even);
    planes[i] = planes[i](cv::Rect({}, size));
  }
  cv::Mat3b pixels;
  cv::merge(planes.data(), planes.size(), pixels);
  cv::Mat3b rgb;
  cv::transform(pixels, rgb, frame.colour.rgb_from_yuv());
  return rgb;
}

Frame crop_frame(const Frame& frame, const Transform& image_from_crop, cv::Size size,
                 Outside outside) {
  Frame crop{.time = frame.time, .ticks = frame.ticks, .colour = frame.colour, .image_size = size};
  for (int i = 0; i < 3; ++i) {
    const int step = i == 0 ? 1 : 2;
    crop.planes[i] = sample_frame(
        frame, i, image_from_crop * Eigen::Scaling(static_cast<float>(step)), size / step, outside);
  }
  return crop;
}

cv::Mat1b crop_luma(const Frame& frame, const Transform& image_from_crop, cv::Size size) {
  return sample_frame(frame, 0, image_from_crop, size, Outside::kRepeatEdge);
}

cv::Mat resample(const cv::Mat& source, const Transform& source_from_result, cv::Size size) {
  return warp(source, source_from_result, size, Outside::kRepeatEdge, 0);
}

cv::Size even_size(cv::Size size) {
  return {size.width + size.width % 2, size.height + size.height % 2};
}

float upright_scale(const Frame& frame, cv::Size size) {
  if (even_size(frame.image_size) == size) return 1;
  return Eigen::Vector2f(size.width, size.height)
      .cwiseQuotient(Eigen::Vector2f(frame.image_size.width, frame.image_size.height))
      .minCoeff();
}

Frame upright_copy(const Frame& frame, cv::Size size) {
  const Eigen::Matrix2f turn = frame.luma_from_image.linear();
  const bool sideways = std::abs(turn(0, 1)) > std::abs(turn(0, 0));
  const cv::Size shown = cv::Size2f(frame.image_size) * upright_scale(frame, size);
  const int border =
      even_size(frame.image_size) == size ? cv::BORDER_REPLICATE : cv::BORDER_CONSTANT;
  Frame copy{.time = frame.time, .ticks = frame.ticks, .colour = frame.colour, .image_size = size};
  for (int i = 0; i < 3; ++i) {
    const int step = i == 0 ? 1 : 2;
    const cv::Size wanted(std::max((shown.width + step - 1) / step, 1),
                          std::max((shown.height + step - 1) / step, 1));
    // Resizing is several times as fast as warping.
    cv::Mat plane =
        resized(frame.planes[i], sideways ? cv::Size(wanted.height, wanted.width) : wanted);
    if (sideways) plane = plane.t();
    if (turn.col(0).sum() < 0) cv::flip(plane, plane, 1);
    if (turn.col(1).sum() < 0) cv::flip(plane, plane, 0);
    const cv::Size rest = size / step - wanted;
    if (rest != cv::Size())
      cv::copyMakeBorder(plane, plane, 0, rest.height, 0, rest.width, border, black_of(frame, i));
    copy.planes[i] = plane;
  }
  return copy;
}

Frame clone(Frame frame) {
  for (cv::Mat1b& plane : frame.planes) plane = plane.clone();
  frame.owner.reset();
  return frame;
}

cv::Mat3b to_rgb(const Frame& frame) {
  return crop_rgb(frame, Transform::Identity(), frame.image_size);
}

Frame frame_from_rgb(const cv::Mat3b& rgb, const ColourEncoding& colour) {
  cv::Mat yuv;
  cv::transform(rgb, yuv, colour.yuv_from_rgb());

  Frame frame;
  frame.colour = colour;
  frame.image_size = rgb.size();
  for (int i = 0; i < 3; ++i) {
    cv::extractChannel(yuv, frame.planes[i], i);
    if (i == 0) continue;
    cv::resize(frame.planes[i], frame.planes[i], even_size(rgb.size()) / 2, 0, 0, cv::INTER_AREA);
  }
  return frame;
}

}  // namespace facetier
