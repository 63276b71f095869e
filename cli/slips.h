#pragma once

#include <string>
#include <vector>

#include "commands/command.h"

namespace facetier {

/// Reads `help` and `version` as the options that they mean. Throws a UsageError that says what to
/// type for the slips that the parser would only call unexpected, or would misread.
std::vector<std::string> checked_arguments(const Command& root, std::vector<std::string> arguments);

}  // namespace facetier
