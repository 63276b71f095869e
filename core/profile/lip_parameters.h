#pragma once

#include "core/profile/lip_model.h"
#include "core/profile/observation.h"

namespace facetier {

/// A lip model's first parameters through a recording; unknown where the mouth is not clear.
struct LipParameters {
  std::vector<Series> shape;
  std::vector<Series> appearance;

  /// Without a model, all are unknown.
  LipParameters(const LipModel* model, const Track& track, const Person& person,
                const Observation& seen, size_t shape_count, size_t appearance_count);
};

}  // namespace facetier
