#pragma once

#include <vector>

#include "core/tracking/face_model.h"
#include "core/tracking/tracklet.h"

namespace facetier {

/// Follows the faces of a recording from frame to frame, and works out whose they are.
class PeopleFinder {
 public:
  /// `model` is the one that tracked the faces; null if they come without pictures.
  explicit PeopleFinder(StreamLayout layout, const FaceModel* model = nullptr)
      : layout_(std::move(layout)), model_(model) {}

  /// Takes the next frame's faces, and gives each its frame number and tracklet.
  void add_frame(std::vector<Face>& faces, const Frame* picture = nullptr);

  /// Gives a track its people, from the picture's left, and any warning about them.
  void finish(TrackInfo& track, bool with_likeness = false);

 private:
  void look_at(const Frame& picture, const Face& face, Tracklet& tracklet) const;
  [[nodiscard]] bool is_upside_down(const Frame& picture, const Face& face, float cover) const;

  StreamLayout layout_;
  const FaceModel* model_;
  std::vector<Tracklet> tracklets_;
  /// Those that reach the last frame.
  std::vector<std::uint32_t> open_;
  std::uint32_t frame_ = 0;
};

}  // namespace facetier
