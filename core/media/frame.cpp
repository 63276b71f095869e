#include "core/media/frame.h"

#include <algorithm>
#include <opencv2/core.hpp>

extern "C" {
#include <libavutil/csp.h>
}

namespace facetier {

cv::Matx34f ColourEncoding::rgb_from_yuv() const {
  const auto* luma = av_csp_luma_coeffs_from_avcsp(static_cast<AVColorSpace>(matrix));
  const auto red = static_cast<float>(av_q2d(luma->cr));
  const auto blue = static_cast<float>(av_q2d(luma->cb));
  const float green = 1 - red - blue;
  const float y = full_range ? 1 : 255.F / 219;
  const float chroma = full_range ? 2 : 2 * 255.F / 224;
  const float u = chroma * (1 - blue);
  const float v = chroma * (1 - red);
  cv::Matx34f result(y, 0, v, 0, y, -u * blue / green, -v * red / green, 0, y, u, 0, 0);
  for (int row = 0; row < 3; ++row) {
    result(row, 3) = -(full_range ? 0 : 16 * y) - 128 * (result(row, 1) + result(row, 2));
  }
  return result;
}

cv::Matx34f ColourEncoding::yuv_from_rgb() const {
  cv::Matx44f forward = cv::Matx44f::eye();
  std::ranges::copy(rgb_from_yuv().val, std::begin(forward.val));
  return forward.inv().get_minor<3, 4>(0, 0);
}

}  // namespace facetier
