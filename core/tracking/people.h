#pragma once

#include <vector>

#include "core/tracking/tracklet.h"

namespace facetier {

/// Works out who is who in a recording, and who of them signs.
class PeopleFinder {
 public:
  /// What hardly ever has `sure_confidence`, as clasped hands may not, is nobody.
  explicit PeopleFinder(ChannelLayout layout, float sure_confidence = 0)
      : layout_(std::move(layout)), sure_confidence_(sure_confidence) {}

  /// Takes the next frame's faces, and gives each its frame number and tracklet.
  void add_frame(std::vector<Face>& faces);

  /// Joins the tracklets into people, from the picture's left.
  [[nodiscard]] std::vector<Person> finish(const Timeline& timeline) const;

 private:
  ChannelLayout layout_;
  float sure_confidence_;
  std::vector<Tracklet> tracklets_;
  /// For each of them.
  std::vector<size_t> sure_faces_;
  /// Those that reach the last frame.
  std::vector<std::uint32_t> open_;
  std::uint32_t frame_ = 0;
};

}  // namespace facetier
