#pragma once

#include <filesystem>

#include "core/annotation/annotator.h"

namespace facetier {

/// The annotator of the `mouthing` tier, whose vocabulary is that of a trained model.
AnnotatorPtr make_mouthing_annotator(const std::filesystem::path& model);

}  // namespace facetier
