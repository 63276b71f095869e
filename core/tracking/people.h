#pragma once

#include <vector>

#include "core/tracking/tracklet.h"

namespace facetier {

/// Works out who is who in a recording, and who of them signs.
class PeopleFinder {
 public:
  explicit PeopleFinder(ChannelLayout layout) : layout_(std::move(layout)) {}

  /// Takes the next frame's faces, and gives each its frame number and tracklet.
  void add_frame(std::vector<Face>& faces);

  /// Joins the tracklets into people, from the picture's left.
  [[nodiscard]] std::vector<Person> finish(const Timeline& timeline) const;

 private:
  ChannelLayout layout_;
  std::vector<Tracklet> tracklets_;
  /// Those that reach the last frame.
  std::vector<std::uint32_t> open_;
  std::uint32_t frame_ = 0;
};

}  // namespace facetier
