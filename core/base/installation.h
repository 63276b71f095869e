#pragma once

#include <filesystem>
#include <string_view>

namespace facetier {

std::string_view version();

/// The command `facetier` that belongs to this library.
std::filesystem::path installed_program();

std::filesystem::path installed_library();

/// A network or trained model that comes with facetier: in the folder named by FACETIER_MODELS,
/// or else in share/facetier beside the library's own folder.
std::filesystem::path installed_model(std::string_view name);

}  // namespace facetier
