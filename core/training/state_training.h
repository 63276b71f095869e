#pragma once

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

/// Gives `model` its classifier, unless the frames hold fewer than two states. A linear one keeps
/// its sense on faces more extreme than any it was shown; a curved one can learn more.
bool fit_state_model(StateModel& model, std::span<const LabelledFrames* const> recordings,
                     bool curved);

}  // namespace facetier
