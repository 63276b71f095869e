#pragma once

#include "annotators/head_movement/labels.h"
#include "annotators/head_movement/model.h"

namespace facetier {

/// Each member learns without a fifth of the people, and confidence is calibrated on those. The
/// same labels give the same model.
MovementModel train_movement_model(std::span<const LabelledHead> heads, int batches);

/// With the default limits, by the members that have not learnt from this person.
std::vector<Movement> movements_left_out(const MovementModel& model, const LabelledHead& head);

}  // namespace facetier
