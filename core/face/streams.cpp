#include "core/face/streams.h"

#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

#include "core/face/head_fit.h"
#include "core/face/lip_mesh.h"
#include "core/media/crop.h"

namespace facetier {
namespace {

constexpr int kCoarseSide = 48;

cv::Mat shrink(const cv::Mat& picture, cv::Size size) {
  cv::Mat result;
  cv::resize(picture, result, size, 0, 0, cv::INTER_AREA);
  return result;
}

/// Pixels near the middle of the face in hue, and not in deep shadow.
cv::Mat skin_mask(const cv::Mat3b& coarse) {
  constexpr double kHueTolerance = 8;
  cv::Mat tones;
  cv::cvtColor(coarse, tones, cv::COLOR_RGB2YCrCb);
  const cv::Scalar skin = cv::mean(tones({kCoarseSide / 2 - 5, kCoarseSide / 2 - 3, 10, 5}));
  cv::Mat mask;
  cv::inRange(tones, skin - cv::Scalar(0.55 * skin[0], kHueTolerance, kHueTolerance),
              skin + cv::Scalar(255, kHueTolerance, kHueTolerance), mask);
  return shrink(mask, {stream::kSkinMaskSide, stream::kSkinMaskSide});
}

/// Brightness along a strip of the face, averaged across it. All in eye spans of the upright face.
cv::Mat strip(const cv::Mat3b& crop, const Transform& crop_from_image, const HeadFit& fit,
              const Eigen::Vector3f& centre, const Eigen::Vector3f& along,
              const Eigen::Vector3f& across) {
  constexpr int kWidth = 8;
  Transform image_from_strip;
  const Eigen::Matrix<float, 2, 3> image_from_face = fit.scale * fit.rotation.topRows<2>();
  image_from_strip.matrix() << image_from_face * along / stream::kStripLength,
      image_from_face * across / kWidth,
      image_from_face * (centre - (along + across) / 2) + fit.origin.head<2>();
  cv::Mat grey;
  cv::cvtColor(resample(crop, crop_from_image * image_from_strip, {stream::kStripLength, kWidth}),
               grey, cv::COLOR_RGB2GRAY);
  return shrink(grey, {stream::kStripLength, 1});
}

}  // namespace

StreamLayout pixel_streams() {
  return {{stream::kThumbnail, stream::kSkinMask, stream::kShading, stream::kLipTexture}};
}

std::vector<std::uint8_t> read_pixel_streams(const cv::Mat3b& crop,
                                             const Transform& crop_from_image, const Face& face) {
  std::vector<std::uint8_t> bytes;
  const auto append = [&](const cv::Mat& picture) {
    bytes.insert(bytes.end(), picture.data, picture.data + picture.total() * picture.elemSize());
  };
  const cv::Mat3b coarse = shrink(shrink(crop, crop.size() / 2), {kCoarseSide, kCoarseSide});
  append(shrink(coarse, {8, 8}));
  append(skin_mask(coarse));

  const HeadFit fit = fit_head(face.landmarks);
  const Landmarks upright = fit.upright(face.landmarks);
  const Eigen::Vector3f between_brows =
      (upright.col(region::brow(kRight)[4]) + upright.col(region::brow(kLeft)[4])) / 2;
  const Eigen::Vector3f mouth = points_of(upright, region::kInnerLips).rowwise().mean();
  const Eigen::Vector3f right = Eigen::Vector3f::UnitX();
  const Eigen::Vector3f down = Eigen::Vector3f::UnitY();
  append(
      strip(crop, crop_from_image, fit, between_brows - 0.17F * down, 0.24F * down, 0.45F * right));
  append(
      strip(crop, crop_from_image, fit, between_brows + 0.03F * down, 0.22F * right, 0.16F * down));
  append(strip(crop, crop_from_image, fit, mouth, 0.8F * right, 0.14F * down));
  append(read_lip_texture(crop, crop_from_image * points_of(face.landmarks, kLips).topRows<2>()));
  return bytes;
}

Eigen::VectorXf hand_cover_at_landmarks(const StreamLayout& layout, const Face& face) {
  constexpr int kSide = stream::kHandCoverSide;
  const auto map = layout.read(face, stream::kHandCover);
  if (map.empty()) return {};
  const Transform map_from_image = image_from_crop(face.box, 1, kSide).inverse();
  Eigen::VectorXf cover = Eigen::VectorXf::Zero(kLandmarkCount);
  for (int point = 0; point < kLandmarkCount; ++point) {
    const Eigen::Array2f centred =
        (map_from_image * face.landmarks.col(point).head<2>()).array() - 0.5F;
    if (!centred.allFinite()) continue;
    const Eigen::Array2f at = centred.max(0).min(kSide - 1.001F);
    const Eigen::Array2i first = at.cast<int>();
    const Eigen::Array2f rest = at - first.cast<float>();
    const auto row = [&](int y) {
      const auto pair = map.subspan(y * kSide + first.x());
      return std::lerp(static_cast<float>(pair[0]), static_cast<float>(pair[1]), rest.x());
    };
    cover[point] = std::lerp(row(first.y()), row(first.y() + 1), rest.y()) / 255;
  }
  return cover;
}

}  // namespace facetier
