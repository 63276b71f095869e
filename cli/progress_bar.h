#pragma once

#include <functional>
#include <string>

#include "core/base/progress.h"

namespace facetier {

/// Runs work with a bar and the time left on standard error, if that is a terminal. Ctrl-C cancels
/// the work at its next report; a second one ends the program at once.
void with_progress_bar(const std::function<void(const Progress&)>& work);

/// The same, and then prints the report that the work gives.
void print_report(const std::function<std::string(const Progress&)>& work);

}  // namespace facetier
