#pragma once

#include <filesystem>
#include <memory>

#include "core/tracking/face_model.h"

namespace facetier {

/// The tracker without a neural network: dlib's detector, our own predictor of coarse points, and
/// brows, lids and lips from projections of the pixels.
std::shared_ptr<const FaceModel> make_classic_model();

/// dlib's detector with a user's predictor. Throws a FileError unless that is sound and has 68
/// points.
std::shared_ptr<const FaceModel> make_68_point_model(const std::filesystem::path& predictor);

}  // namespace facetier
