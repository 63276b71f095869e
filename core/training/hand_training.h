#pragma once

#include <filesystem>
#include <span>

#include "models/perceptron.h"

namespace facetier {

/// Learns to see hands from photographs of bare faces, by drawing hands over them. So the cover of
/// every pixel is known, and no frame of signing needs a label.
Perceptron train_hand_model(std::span<const std::filesystem::path> photographs);

}  // namespace facetier
