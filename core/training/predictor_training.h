#pragma once

#include <filesystem>
#include <span>

#include "core/base/progress.h"
#include "core/tracking/classic/shape_predictor.h"

namespace facetier {

/// Examples for a shape predictor: each photograph's face in many poses, expressions and lights.
/// The true points are these of the mesh's landmarks, so they are model-labelled.
std::vector<ShapeExample> draw_shape_examples(std::span<const std::filesystem::path> photographs,
                                              std::span<const int> points, int per_photograph,
                                              const Progress& progress = ignore_progress);

}  // namespace facetier
