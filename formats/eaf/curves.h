#pragma once

#include <span>

#include "core/annotation/annotations.h"
#include "core/base/files.h"

namespace facetier {

/// Writes signals as ELAN's TIMESERIES XML, each named as in `SignerAnnotations::qualified`.
///
/// ELAN can also link a CSV, with units and colours, but it does not read that file's set-up if
/// the path holds a non-ASCII character.
void write_curves(PendingFile& file, const SignerAnnotations& signer,
                  std::span<const std::string> signals);

/// A .pfsx that shows these curves, from the top down. Without one, ELAN shows an empty panel.
std::string curve_preferences(std::span<const std::string> curves);

}  // namespace facetier
