#include "core/media/frame_layout.h"

extern "C" {
#include <libavutil/csp.h>
#include <libavutil/pixdesc.h>
}

#include <algorithm>
#include <cstring>

namespace facetier {
namespace {

/// The quarter turn or flip that the display matrix asks for.
Eigen::Matrix2f orientation(const AVFrame& frame) {
  const AVFrameSideData* side = av_frame_get_side_data(&frame, AV_FRAME_DATA_DISPLAYMATRIX);
  std::array<int32_t, 9> display{};
  if (side == nullptr || side->size < sizeof display) return Eigen::Matrix2f::Identity();
  std::memcpy(display.data(), side->data, sizeof display);
  const auto sign = [&](int i) { return display[i] < 0 ? -1.F : 1.F; };
  if (std::abs(int64_t{display[1]}) > std::abs(int64_t{display[0]})) {
    return Eigen::Matrix2f{{0, sign(3)}, {sign(1), 0}};
  }
  return Eigen::Matrix2f{{sign(0), 0}, {0, sign(4)}};
}

ColourEncoding colour_encoding(const AVFrame& frame) {
  // Players take untagged video for BT.709 if it is larger than television's, and JPEG for BT.601.
  const bool full_range = frame.color_range == AVCOL_RANGE_JPEG;
  const bool high_definition = !full_range && std::min(frame.width, frame.height) > 576;
  const bool tagged = frame.colorspace != AVCOL_SPC_RGB &&
                      av_csp_luma_coeffs_from_avcsp(frame.colorspace) != nullptr;
  const int assumed = high_definition ? ColourEncoding::kBt709 : ColourEncoding::kBt601;
  return {.matrix = tagged ? frame.colorspace : assumed,
          .primaries = frame.color_primaries,
          .transfer = frame.color_trc,
          .full_range = full_range};
}

}  // namespace

Frame wrap_frame(ffmpeg::FramePtr decoded, AVRational pixel_aspect) {
  Frame frame;
  const auto& format = *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(decoded->format));
  for (int i = 0; i < 3; ++i) {
    const int rows = AV_CEIL_RSHIFT(decoded->height, i == 0 ? 0 : format.log2_chroma_h);
    const int columns = AV_CEIL_RSHIFT(decoded->width, i == 0 ? 0 : format.log2_chroma_w);
    frame.planes[i] = cv::Mat1b(rows, columns, decoded->data[i], decoded->linesize[i]);
  }
  frame.colour = colour_encoding(*decoded);

  constexpr double kMostStretch = 8;
  const double aspect = pixel_aspect.num > 0 && pixel_aspect.den > 0 ? av_q2d(pixel_aspect) : 1;
  const Eigen::Vector2f stored(decoded->width, decoded->height);
  const Eigen::Vector2f stretched(
      std::ceil(decoded->width * std::clamp(aspect, 1 / kMostStretch, kMostStretch) - 0.5),
      decoded->height);
  Transform image_from_luma = Transform::Identity();
  image_from_luma.linear() =
      orientation(*decoded) * stretched.cwiseMax(1).cwiseQuotient(stored).asDiagonal();
  const Eigen::Vector2f far_corner = image_from_luma * stored;
  image_from_luma.translation() = (-far_corner).cwiseMax(0);
  frame.image_size = {cvRound(std::abs(far_corner.x())), cvRound(std::abs(far_corner.y()))};
  frame.luma_from_image = image_from_luma.inverse();
  frame.owner = std::shared_ptr<AVFrame>(std::move(decoded));
  return frame;
}

}  // namespace facetier
