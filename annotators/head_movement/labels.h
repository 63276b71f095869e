#pragma once

#include "annotators/head_movement/events.h"

namespace facetier {

/// What a label says of one axis within its span.
struct MovementLabel {
  /// Where spans overlap, the later in this list holds.
  enum class Says : std::uint8_t {
    kNone,
    /// One lies somewhere within it as a rule, as in a linguist's span of negation.
    kSome,
    kMaybe,
    kOne,
  };

  TimeSpan span;
  Axis axis = kShakeAxis;
  Says says = Says::kNone;
};

/// `labelled` says that there is no movement but those that are marked. The others are `shake`,
/// `nod`, `nodding` and `tilting`, each also with `no_` or `maybe_` before it. Any other
/// word says nothing.
std::vector<MovementLabel> movement_labels(std::string_view word, TimeSpan span);

struct LabelledHead {
  HeadCurves curves;
  std::string person;
  std::vector<MovementLabel> labels;

  /// Whether a movement that was found here is right; none if the labels cannot tell.
  [[nodiscard]] std::optional<bool> judge(const Movement& movement) const;
};

}  // namespace facetier
