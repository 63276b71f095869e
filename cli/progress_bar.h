#pragma once

#include <functional>

#include "core/base/progress.h"

namespace facetier {

/// Runs work, with a bar and the time left on standard error if that is `wanted` and a terminal.
/// Ctrl-C cancels the work at its next report; a second one ends the program at once.
void with_progress_bar(bool wanted, const std::function<void(const Progress&)>& work);

}  // namespace facetier
