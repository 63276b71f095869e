#pragma once

#include <vector>

#include "core/tracking/face_model.h"
#include "models/network/network.h"

namespace facetier {

/// MediaPipe's full-range face detector. It sees faces down to about a twentieth of its area's
/// side.
class FaceDetector {
 public:
  FaceDetector();

  /// The surest first.
  [[nodiscard]] std::vector<Detection> detect(const Frame& frame, const FaceBox& area) const;

 private:
  Network network_;
};

}  // namespace facetier
