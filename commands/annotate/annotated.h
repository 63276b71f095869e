#pragma once

#include "core/annotation/annotations.h"
#include "corpus/ledger.h"
#include "formats/named_tier.h"

namespace facetier {

/// All that is known of one bundle, in its EAF's time and under the user's names.
struct Annotated {
  /// The linguist's EAF, or else the recording.
  std::filesystem::path file;
  std::vector<SignerAnnotations> signers;
  /// Its signers are in the same order.
  RunRecord run;
  /// Where each signer's landmarks are: the tracks, and their name among all faces there.
  std::vector<std::pair<std::filesystem::path, std::string>> faces;
  /// Of the tiers and signals that any signer has.
  std::vector<TierInfo> kinds;
  std::vector<SignalInfo> signals;
  /// The stretches that this run analysed, if not all.
  std::optional<std::vector<TimeSpan>> analysed;
  /// The tiers that come from an earlier run alone, by place and kind.
  std::set<std::pair<std::string, std::string>> carried;
  std::vector<NamedTier> tiers;
  Milliseconds duration = 0;
  /// Each with the offset of the video that it was made from.
  std::vector<std::pair<std::filesystem::path, Milliseconds>> amplified;
};

}  // namespace facetier
