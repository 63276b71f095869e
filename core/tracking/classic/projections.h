#pragma once

#include <opencv2/core/mat.hpp>

#include "core/tracking/classic/band_edges.h"

namespace facetier {

// Each takes an RGB patch in which the part runs level, with 100 pixels to an eye span, and
// projects it along its rows.

/// How much a row is a dark line, in the best of several slants of one patch; and how unlike its
/// pixels are to the skin, in the first slant.
Cues brow_cues(std::span<const cv::Mat3f> slants);

/// Darkness; contrast along the row, as between the iris and the white; and radial symmetry.
Cues eye_cues(const cv::Mat3f& patch);

/// Darkness; the mask of pixels with a redder pseudo-hue than the skin's; and that of paler ones,
/// such as teeth.
Cues lip_cues(const cv::Mat3f& patch);

}  // namespace facetier
