#pragma once

#include "core/annotation/annotator.h"
#include "core/annotation/state_model.h"

namespace facetier {

/// Makes the tier of a model that a user trained: a new one, or in place of what another annotator
/// has made of it by a rule.
AnnotatorPtr make_learned_annotator(const StateModel& model, bool replaces = false);

}  // namespace facetier
