#pragma once

#include "commands/annotate/summary.h"
#include "corpus/track_store.h"

namespace facetier {

/// One bundle on its way through a run. It is a plain value, so each step may be done by another
/// process.
struct Task {
  Bundle bundle;
  std::vector<Tracked> tracks;
  /// A fingerprint of the inputs and options; empty if an earlier result must not be reused.
  std::string recipe;
  InputSummary summary;

  [[nodiscard]] bool failed() const { return !summary.error.empty(); }
};

/// A profile that several recordings share.
struct PooledProfile {
  std::string signer;
  /// Named for all that it was made from. Empty if no recording gave one.
  std::filesystem::path file;
  size_t recordings = 0;
  /// Why there is none.
  std::string fault;
  /// The recordings that clearly show someone else than most do, and one of those others.
  std::vector<std::filesystem::path> strangers;
  std::filesystem::path example;
};

/// As bytes that only the same build reads.
template <class Value>
std::string pack(const Value& value);
template <class Value>
Value unpack(std::string_view bytes);

}  // namespace facetier
