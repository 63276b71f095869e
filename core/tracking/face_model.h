#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/face/face.h"
#include "core/face/track.h"
#include "core/media/frame.h"

namespace facetier {

struct Detection {
  FaceBox box;
  /// Turned and half-covered faces are doubtful, but so is many a hand.
  bool doubtful = false;
};

/// Whether a fit left its box nearly as it was. If not, it is repeated from the new box: landmarks
/// are accurate only on a well-centred crop.
bool is_settled(const FaceBox& before, const FaceBox& after);

/// Whether a fitted box is large enough, and has its centre in the picture.
bool can_be_followed(const FaceBox& box, const Frame& frame);

/// Finds faces and places their landmarks in single frames. It keeps nothing between calls, and
/// any number of threads may use it at once.
class FaceModel {
 public:
  virtual ~FaceModel() = default;

  /// A track is reused only by the model that made it.
  [[nodiscard]] virtual std::string id() const = 0;
  [[nodiscard]] virtual StreamLayout streams() const = 0;
  /// The confidence that it has in a real face as a rule, and hardly ever in anything else.
  [[nodiscard]] virtual float sure_confidence() const { return 0; }

  /// Likely faces within a square of the picture, the surest first.
  [[nodiscard]] virtual std::vector<Detection> detect(const Frame& frame,
                                                      const FaceBox& area) const = 0;
  /// Also those that are too small for `detect` to see in the whole picture. By default, that is
  /// called for up to a dozen tiles.
  [[nodiscard]] virtual std::vector<Detection> detect_small(const Frame& frame) const;
  /// The face in or near a box, with the box that suits it, or none if no face is there.
  [[nodiscard]] virtual std::optional<Face> fit(const Frame& frame, const FaceBox& box) const = 0;
};

}  // namespace facetier
