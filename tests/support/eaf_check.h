#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace facetier {

/// What ELAN's own validator, its loader or its curve viewer would object to in an EAF and the
/// files that it links.
std::vector<std::string> elan_faults(const std::filesystem::path& eaf);

/// Violations of a schema, by Xerces.
std::vector<std::string> schema_faults(const std::filesystem::path& file,
                                       const std::filesystem::path& schema);

}  // namespace facetier
