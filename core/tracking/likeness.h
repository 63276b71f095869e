#pragma once

#include "core/face/track.h"
#include "core/media/frame.h"

namespace facetier {

/// The best few pictures of a face, from which its likeness is worked out only if it is needed.
class Portraits {
 public:
  /// Keeps a picture of the face if it is better than those that it has. `cover` is the share of
  /// the face that a hand covers.
  void offer(const Frame& frame, const Face& face, float cover);

  [[nodiscard]] bool empty() const { return kept_.empty() && likeness_.values.empty(); }
  /// As `Likeness::doubt`, without running the network.
  [[nodiscard]] float doubt() const { return likeness_.doubt; }
  /// Runs the network on the pictures that it has not seen, and lets go of them.
  const Likeness& likeness();
  /// The same from the best picture alone, unless more have been seen.
  const Likeness& rough_likeness();

 private:
  struct Portrait {
    cv::Mat3b picture;
    std::uint32_t frame = 0;
    float doubt = 0;
    /// Lower is better.
    float rank = 0;
  };

  void take_in_best();

  std::vector<Portrait> kept_;
  int taken_ = 0;
  Likeness likeness_;
};

/// Above 1, two faces are more likely two people's than one's.
float difference(const Likeness& one, const Likeness& other);

/// Of the faces in recordings that are said to show one person, those that clearly show someone
/// else than most do. In a tie, the first is believed. A face without a likeness is never one.
std::vector<size_t> find_strangers(std::span<const Likeness> faces);

}  // namespace facetier
