#pragma once

#include "core/annotation/annotator_set.h"

namespace facetier {

/// Every annotator with its tiers, signals and parameters, for a person to read.
std::string describe_annotators(const AnnotatorSet& annotators);

}  // namespace facetier
