#pragma once

#include <optional>
#include <string>
#include <vector>

#include "commands/annotate/annotate.h"
#include "corpus/eaf_view.h"

namespace facetier {

/// What `annotate` is told by the tiers of a document's own EAF, which is read once if at all.
class MarkedSpans {
 public:
  /// Throws a FileError if a tier that the options name is missing, or leaves nothing to annotate.
  MarkedSpans(const Document& document, const AnnotateOptions& options);

  /// The stretches of annotation time that are to be annotated, in order and apart.
  [[nodiscard]] const std::vector<TimeSpan>& wanted() const { return wanted_; }

  /// For the mouthing model to label: the spans of the signer at a place, or else nobody's, in the
  /// time of the video with this origin. None if it is to find the words itself.
  [[nodiscard]] std::optional<std::vector<TimeSpan>> words(const std::string& place,
                                                           Milliseconds origin) const;

 private:
  void keep_within(const std::string& name);

  const Document& document_;
  std::string word_tier_;
  EafView eaf_;
  std::vector<TimeSpan> wanted_;
};

}  // namespace facetier
