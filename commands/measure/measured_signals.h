#pragma once

#include "commands/measure/study.h"
#include "core/annotation/declaration.h"

namespace facetier {

/// The signals that were asked for: the main ones if none was, and every one for "all". One that no
/// built-in annotator declares has no unit and an unknown range.
std::vector<SignalInfo> choose_signals(const Study& study, std::span<const std::string> typed);

/// The least swing that is movement and not noise: a fiftieth of the signal's usual range, or if
/// that is unknown, of the range that it has in this recording.
float usual_least_swing(const SignalInfo& signal, const Series& series);

}  // namespace facetier
