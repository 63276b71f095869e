#pragma once

#include "analysis/prominence_training.h"
#include "core/annotation/declaration.h"
#include "formats/chart/chart.h"

namespace facetier {

/// The gains through a span, and the distances by position.
std::string prominence_text(const ProminenceTraining& training);
std::string prominence_json(const ProminenceTraining& training);

/// The gains, and then each position's curves. `signals` give the units.
Chart prominence_chart(const ProminenceTraining& training, std::span<const SignalInfo> signals);

}  // namespace facetier
