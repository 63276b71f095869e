#pragma once

#include "corpus/bundle.h"

namespace facetier {

/// One of the two files that are compared.
struct ComparedFile {
  Bundle bundle;
  std::vector<TierRef> tiers;

  explicit ComparedFile(const std::filesystem::path& eaf);
};

struct TierPair {
  const TierRef* first;
  const TierRef* second;
  /// Brings the second into the time of the first, which may start elsewhere in the same video.
  Milliseconds shift = 0;
};

/// The tiers that are of one kind and about one person: those that `names` pairs, or with none, all
/// that have the same name. Throws a UsageError if there are none.
std::vector<TierPair> pair_tiers(const ComparedFile& first, const ComparedFile& second,
                                 std::span<const std::pair<std::string, std::string>> names,
                                 std::vector<std::string>& warnings);

}  // namespace facetier
