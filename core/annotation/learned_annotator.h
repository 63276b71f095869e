#pragma once

#include "core/annotation/annotator.h"
#include "core/annotation/state_model.h"

namespace facetier {

/// An annotator for a tier of the user's own, which exists only as a state model.
AnnotatorPtr make_learned_annotator(const StateModel& model);

}  // namespace facetier
