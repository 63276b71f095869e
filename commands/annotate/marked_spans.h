#pragma once

#include "commands/annotate/annotate.h"
#include "corpus/analyse.h"

namespace facetier {

/// What `annotate` is told by the tiers of a bundle's own EAF, which is read once if at all.
class MarkedSpans {
 public:
  /// Throws a FileError if a tier that the options name is missing, or leaves nothing to annotate.
  MarkedSpans(const Bundle& bundle, const AnnotateOptions& options, const Settings& settings);

  /// The stretches of annotation time that are to be annotated, united.
  [[nodiscard]] const std::vector<TimeSpan>& wanted() const { return wanted_; }

  /// For the mouthing model to label: a signer's own spans, or else nobody's, in the time of their
  /// video. None if it is to find the words itself.
  std::optional<std::vector<TimeSpan>> words(const Signer& signer, std::vector<std::string> places,
                                             std::vector<std::string>& warnings) const;

 private:
  const Bundle& bundle_;
  std::vector<TierRef> tiers_;
  TierRefs word_tiers_;
  std::vector<TimeSpan> wanted_;
};

}  // namespace facetier
