#pragma once

#include <opencv2/core/mat.hpp>

#include "core/face/lip_mesh.h"
#include "core/face/track.h"

namespace facetier {
namespace channel {

/// 8 x 8 RGB of the head and its surroundings. It shows cuts, and helps to tell people apart.
inline const Channel kThumbnail{"thumbnail", 1, size_t{8} * 8 * 3};

/// 8 x 8: the share of each cell around the head that has the colour of the face.
inline constexpr int kSkinMaskSide = 8;
inline const Channel kSkinMask{"skin_mask", 1, size_t{kSkinMaskSide} * kSkinMaskSide};

/// Brightness along three strips: down the forehead, across the gap between the brows, and across
/// the lips.
inline constexpr int kStripLength = 16;
inline const Channel kShading{"shading", 1, size_t{3} * kStripLength};

/// 16 x 12 RGB of the mouth with its shape taken out: see lip_mesh.h.
inline const Channel kLipTexture{"lip_texture", 1, kLipTextureValues};

/// 16 x 16 over the face's box: the probability that a hand lies there.
inline constexpr int kHandCoverSide = 16;
inline const Channel kHandCover{"hand_cover", 1, size_t{kHandCoverSide} * kHandCoverSide};

}  // namespace channel

/// The channels that any tracker can take from an RGB crop of the head.
ChannelLayout pixel_channels();
std::vector<std::uint8_t> read_pixel_channels(const cv::Mat3b& crop,
                                              const Eigen::AffineCompact2f& crop_from_image,
                                              const Face& face);

/// The probability that a hand lies over each landmark; empty if the track does not say.
Eigen::VectorXf hand_cover_at_landmarks(const ChannelLayout& layout, const Face& face);

}  // namespace facetier
