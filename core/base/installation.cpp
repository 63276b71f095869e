#include "core/base/installation.h"

#include "core/base/error.h"
#include "core/base/platform.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

/// Found as the library loads, before anyone changes folder.
const fs::path library = this_library();
const fs::path installation = library.parent_path().parent_path();

}  // namespace

std::string_view version() { return FACETIER_VERSION; }

fs::path installed_program() { return installation / "bin" / FACETIER_PROGRAM; }

fs::path installed_library() { return library; }

fs::path installed_model(std::string_view name) {
  const fs::path chosen = folder_from("FACETIER_MODELS");
  fs::path file = (chosen.empty() ? installation / "share/facetier" : chosen) / name;
  if (!fs::exists(file)) throw FileError(file, "is missing: build or install facetier again");
  return file;
}

}  // namespace facetier
