#pragma once

#include <opencv2/core/mat.hpp>

namespace facetier {

struct LipModel;

/// An RGB picture of a lip model's first modes, as in the paper's figures 1 and 2: a row for each,
/// at -3, 0 and +3 standard deviations, with shape on the left and appearance on the right.
cv::Mat3b draw_modes(const LipModel& model);

}  // namespace facetier
