#pragma once

#include "commands/annotate/annotate.h"
#include "corpus/analyse.h"

namespace facetier {

// Which part of a bundle a run covers, and what becomes of the rest.

/// Throws a FileError if nothing that is wanted lies within the duration.
void require_coverage(const Bundle& bundle, std::span<const TimeSpan> wanted,
                      Milliseconds duration);

/// A signer's annotations in annotation time. They are unknown wherever they are not wanted, and
/// before and after their video.
SignerAnnotations in_bundle_time(const Signer& signer, std::span<const TimeSpan> wanted,
                                 Milliseconds duration);

/// Adds from the last run's tables the videos, signers, tiers and time that this run left out, as
/// far as their footage is still the same.
void carry_over(Annotated& all, const Bundle& bundle, const AnnotateOptions& options,
                std::span<const TierInfo> known);

}  // namespace facetier
