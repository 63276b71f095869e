#pragma once

// Only for the sources that use dlib.

#include <dlib/matrix.h>
#include <dlib/matrix/matrix_generic_image.h>

#include <opencv2/core/mat.hpp>

namespace facetier {

using DlibImage = dlib::matrix<unsigned char>;

inline DlibImage dlib_image(const cv::Mat1b& grey) {
  DlibImage image(grey.rows, grey.cols);
  grey.copyTo(cv::Mat1b(grey.rows, grey.cols, &image(0, 0)));
  return image;
}

}  // namespace facetier
