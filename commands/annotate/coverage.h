#pragma once

#include "core/annotation/annotations.h"
#include "corpus/documents.h"

namespace facetier {

/// The part of a document's time that gets annotations.
class Coverage {
 public:
  /// Throws a FileError if nothing that is wanted lies within the duration.
  Coverage(const Document& document, std::vector<TimeSpan> wanted, Milliseconds duration);

  /// Annotations in the document's time, which starts at `origin` in their video. They are unknown
  /// wherever they are not wanted, and before and after the video.
  [[nodiscard]] SignerAnnotations place(SignerAnnotations signer, Milliseconds origin) const;

 private:
  std::vector<TimeSpan> wanted_;
  Milliseconds duration_;
};

}  // namespace facetier
