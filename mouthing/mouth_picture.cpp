#include "mouthing/mouth_picture.h"

#include "core/face/head_fit.h"
#include "core/face/lip_mesh.h"
#include "core/media/crop.h"
#include "mouthing/cosine_basis.h"

namespace facetier {

Transform image_from_mouth(const Landmarks& landmarks) {
  const HeadFit head = fit_head(landmarks);
  Transform placement;
  placement.linear() = head.scale / kMouthColumns * head.rotation.topLeftCorner<2, 2>();
  placement.translation() = points_of(landmarks, kLips).topRows<2>().rowwise().mean();
  return placement * Eigen::Translation2f(-kMouthColumns / 2.F, -kMouthRows / 2.F);
}

cv::Mat1b mouth_picture(const Frame& frame, const Landmarks& landmarks) {
  cv::Mat1b picture = crop_luma(frame, image_from_mouth(landmarks), {kMouthColumns, kMouthRows});
  if (!frame.colour.full_range) picture.convertTo(picture, CV_8U, 255.0 / 219, -16 * 255.0 / 219);
  return picture;
}

Eigen::VectorXf mouth_cosines(const cv::Mat1b& picture) {
  static const Eigen::MatrixXf across = cosine_basis(kCosinesAcross, kMouthColumns);
  static const Eigen::MatrixXf down = cosine_basis(kCosinesDown, kMouthRows).transpose();
  const Eigen::MatrixXf pixels =
      Eigen::MatrixX<std::uint8_t>::Map(picture[0], kMouthColumns, kMouthRows).cast<float>();
  const Eigen::MatrixXf cosines = across * pixels * down;
  return cosines.reshaped() / std::max(cosines(0, 0), 1.F);
}

}  // namespace facetier
