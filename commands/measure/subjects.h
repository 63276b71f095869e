#pragma once

#include "commands/measure/study.h"

namespace facetier {

struct LoadedRecording {
  const StudyFile& file;
  std::span<const SignerAnnotations> signers;
  std::span<const OwnedTier> tiers;
};

/// Each signer who has spans on the measured tier, with their own tiers and those that are
/// nobody's. Throws a FileError if there are spans, and it cannot be told whose any of them are.
std::vector<Subject> find_subjects(const LoadedRecording& recording, const TierChoice& measured,
                                   std::span<const TierChoice> others, const StudyOptions& options,
                                   std::vector<std::string>& warnings);

}  // namespace facetier
