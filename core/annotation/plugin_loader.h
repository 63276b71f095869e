#pragma once

#include <filesystem>

#include "core/annotation/annotator.h"

namespace facetier {

/// The version that a plugin must have been built for.
std::string_view plugin_version();

/// A plugin's annotators. It stays loaded. One that was built against other headers is refused with
/// a FileError before any of its code has run.
std::vector<AnnotatorPtr> load_plugin(const std::filesystem::path& file);

}  // namespace facetier
