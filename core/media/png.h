#pragma once

#include <opencv2/core/mat.hpp>
#include <string>

namespace facetier {

/// The bytes of a PNG file of an RGB picture.
std::string encode_png(const cv::Mat3b& rgb);

}  // namespace facetier
