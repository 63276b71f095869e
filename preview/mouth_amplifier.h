#pragma once

#include <memory>

#include "core/media/frame.h"
#include "core/profile/observation.h"

namespace facetier {

struct LipModel;

/// What the lip model's parameters are multiplied by. 1 changes nothing.
struct Gains {
  float shape = 1;
  float appearance = 1;
  /// The gains that `MouthAmplifier::set_prominence` gave apply as well.
  bool prominence = false;

  bool operator==(const Gains&) const = default;
};

/// Exaggerates one signer's mouth movements, frame by frame.
class MouthAmplifier {
 public:
  /// Without a model, it changes nothing.
  MouthAmplifier(const Track& track, const Person& person, const Observation& seen,
                 std::shared_ptr<const LipModel> model);

  [[nodiscard]] const LipModel* model() const { return model_.get(); }
  /// The share of the gain that each frame gets. It falls to 0 before a hand covers the mouth, the
  /// head turns away or the face is lost.
  [[nodiscard]] const Series& strength() const { return strength_; }

  /// For each frame, multiples of the gap between the lips and of the mouth's width.
  void set_prominence(Series opening, Series width);

  /// Redraws the lower face in a picture that shows this face's frame, with half-size chroma.
  void apply(Frame& picture, const Transform& picture_from_image, const Face& face,
             Gains gains) const;

 private:
  StreamLayout layout_;
  std::shared_ptr<const LipModel> model_;
  /// For each mode.
  std::vector<Series> shape_;
  Series strength_;
  Series opening_gains_;
  Series width_gains_;
};

}  // namespace facetier
