#pragma once

#include <iosfwd>

namespace facetier {

/// Runs as ELAN's recognizer: reads the parameters, writes the files that they name, and reports
/// progress and then the result. Stops if the report can no longer be written. False on failure.
bool recognize(std::istream& parameters, std::ostream& report);

}  // namespace facetier
