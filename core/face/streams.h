#pragma once

#include <opencv2/core/mat.hpp>

#include "core/face/lip_mesh.h"
#include "core/face/track.h"

namespace facetier {
namespace stream {

/// 8 x 8 RGB of the head and its surroundings. It shows cuts.
inline const Stream kThumbnail{"thumbnail", 1, size_t{8} * 8 * 3};
/// Hardly anything but a cut changes its values by this much on average.
inline constexpr float kCutDifference = 24;

/// 8 x 8: the share of each cell around the head that has the colour of the face.
inline constexpr int kSkinMaskSide = 8;
inline const Stream kSkinMask{"skin_mask", 1, size_t{kSkinMaskSide} * kSkinMaskSide};

/// Brightness along three strips: down the forehead, across the gap between the brows, and across
/// the lips.
inline constexpr int kStripLength = 16;
inline const Stream kShading{"shading", 1, size_t{3} * kStripLength};

/// 16 x 12 RGB of the mouth with its shape taken out: see lip_mesh.h.
inline const Stream kLipTexture{"lip_texture", 1, kLipTextureValues};

/// 16 x 16 over the face's box: the probability that a hand lies there.
inline constexpr int kHandCoverSide = 16;
inline const Stream kHandCover{"hand_cover", 1, size_t{kHandCoverSide} * kHandCoverSide};

/// See `picture_change` and `eye_shade`.
inline const Stream kChange{"change", 1, 1};
inline const Stream kEyeShade{"eye_shade", 1, 1};

}  // namespace stream

/// The streams that any tracker can take from an RGB crop of the head.
StreamLayout pixel_streams();
std::vector<std::uint8_t> read_pixel_streams(const cv::Mat3b& crop,
                                             const Eigen::AffineCompact2f& crop_from_image,
                                             const Face& face);

/// The probability that a hand lies over each landmark; empty if the track does not say.
Eigen::VectorXf hand_cover_at_landmarks(const StreamLayout& layout, const Face& face);

}  // namespace facetier
