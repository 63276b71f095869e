#pragma once

#include "core/face/extractors.h"
#include "core/face/face_part.h"

namespace facetier {

/// An upright picture of a named region of the face in each frame. It moves and turns with the
/// head, and does not follow the expression. docs/annotators.md lists the regions.
struct Patch {
  std::string region;
  int width = 32;
  int height = 32;
  /// RGB, or else grey.
  bool colour = false;

  /// Throws a UsageError for an unknown region, or a side outside 2 to 96.
  void check() const;
  /// The part without which it shows nothing of use.
  [[nodiscard]] FacePart part() const;
  [[nodiscard]] int values() const { return width * height * (colour ? 3 : 1); }

  // With `mirrored`, the picture is as it would be without the mirror.
  [[nodiscard]] Extractor extractor(bool mirrored) const;
  /// Empty if the track lacks it.
  [[nodiscard]] cv::Mat read(const StreamLayout& layout, const Face& face, bool mirrored) const;
};

}  // namespace facetier
