#pragma once

#include "core/face/track.h"
#include "core/media/frame.h"

namespace facetier {

/// Computes one stream from the picture, for a face that has been tracked.
struct Extractor {
  Stream stream;
  /// `before` is the frame before; null for the first.
  std::function<void(const Frame& frame, const Frame* before, const Face& face,
                     std::span<std::uint8_t> bytes)>
      extract;
  /// What changes slowly is taken over from the frame before, in all but one of this many.
  size_t stride = 1;
};

/// Those that every run needs, to tell what can be known: `kChange` and `kEyeShade`.
std::vector<Extractor> standard_extractors();

/// Adds to each face, frame after frame, the streams that it lacks.
class Extraction {
 public:
  /// `given` is what the faces come with.
  Extraction(StreamLayout given, std::span<const Extractor> wanted);

  [[nodiscard]] const StreamLayout& layout() const { return layout_; }
  void add(const Frame& frame, std::span<Face> faces);

 private:
  StreamLayout layout_;
  std::vector<Extractor> lacking_;
  std::optional<Frame> before_;
  std::vector<Face> faces_before_;
  size_t frames_ = 0;
};

// Each is unknown if the track lacks its stream.

/// How much the face's pixels differ from the frame before: their mean, from 0 to 255.
float picture_change(const StreamLayout& layout, const Face& face);
/// How unlike skin the eyes' surroundings are. Dark glasses lie above 1.
float eye_shade(const StreamLayout& layout, const Face& face);

}  // namespace facetier
