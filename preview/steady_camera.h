#pragma once

#include "core/media/frame.h"
#include "core/profile/observation.h"

namespace facetier {

/// Follows a face, so that it stands still in a close-up. It never turns: a tilt of the head is
/// part of the signing.
class SteadyCamera {
 public:
  SteadyCamera(const Observation& seen, const Person& person);

  /// Places a square close-up of `pixels` a side.
  [[nodiscard]] Transform image_from_close_up(size_t frame, int pixels) const;

 private:
  /// The point between the eyes, and the eye span.
  Series x_;
  Series y_;
  Series span_;
};

}  // namespace facetier
