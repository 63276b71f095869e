#pragma once

#include <vector>

#include "core/annotation/annotator.h"

namespace facetier {

/// Every annotator that comes with facetier.
std::vector<AnnotatorPtr> built_in_annotators();

}  // namespace facetier
