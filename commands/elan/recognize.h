#pragma once

#include <filesystem>
#include <iosfwd>
#include <vector>

namespace facetier {

/// What the recognizer was installed with.
struct RecognizerSetup {
  std::vector<std::filesystem::path> plugins;
  std::vector<std::filesystem::path> models;
};

/// Runs as ELAN's recognizer: reads the parameters, writes the files that they name, and reports
/// progress and then the result. Stops if the report can no longer be written. False on failure.
bool recognize(std::istream& parameters, std::ostream& report, const RecognizerSetup& setup = {});

}  // namespace facetier
