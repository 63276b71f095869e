#pragma once

#include <functional>
#include <opencv2/core/mat.hpp>

#include "core/timeline/timeline.h"
#include "models/neighbours.h"

namespace facetier {

/// The 58 patterns of eight neighbours that change at most twice, and one bin for all others.
inline constexpr int kPatternBins = 59;
/// Three radii, three planes (XY, XT and YT), and 4 x 3 x 3 blocks of time, rows and columns; the
/// last varies fastest.
inline constexpr int kPatternSlices = 3 * 3 * 4 * 3 * 3;

/// Local binary patterns on three orthogonal planes of the mouth through a span, which is stretched
/// to one length. Each slice is the histogram of one overlapping block, plane and radius. It holds
/// the roots of the shares, times 255, so that plain distances are Hellinger's. `picture_at` gives
/// the stabilised mouth at a time in milliseconds from the span's start.
Slices lbp_top(const std::function<cv::Mat1b(float)>& picture_at, Milliseconds duration);

}  // namespace facetier
