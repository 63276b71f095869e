#pragma once

#include <span>

#include "core/annotation/annotations.h"
#include "core/annotation/declaration.h"
#include "core/base/files.h"

namespace facetier {

/// NAME.signals.csv: a row for every decoded frame and signer, signer by signer.
void write_signals_table(PendingFile& file, std::span<const SignerAnnotations> signers,
                         std::span<const SignalInfo> signals);

/// NAME.events.csv: a row for each annotation, with a column for each measure of any tier.
void write_events_table(PendingFile& file, std::span<const SignerAnnotations> signers,
                        std::span<const TierInfo> tiers);

}  // namespace facetier
