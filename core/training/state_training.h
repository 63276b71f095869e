#pragma once

#include <optional>
#include <span>

#include "core/annotation/state_model.h"

namespace facetier {

/// Frames of one recording whose state on one tier is known.
struct LabelledFrames {
  const Annotations* signals = nullptr;
  /// Recordings of one signer are left out together.
  int signer = 0;
  /// Frame numbers with their labels; "" is neutral.
  std::vector<std::pair<size_t, std::string>> frames;
};

struct StateRecipe {
  std::vector<std::string> signals;
  /// A linear classifier keeps its sense on faces more extreme than any it was shown; a curved one
  /// can learn more.
  bool curved = false;
  /// Neighbouring frames are near copies, and libsvm's time grows with the square of their number.
  size_t most_examples = 3000;
};

/// None unless the frames hold two states or more. State 1 is the first label.
std::optional<Classifier> fit_states(std::span<const LabelledFrames* const> recordings,
                                     std::span<const std::string> labels,
                                     const StateRecipe& recipe);

}  // namespace facetier
