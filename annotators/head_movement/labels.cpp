#include "annotators/head_movement/labels.h"

namespace facetier {

using Says = MovementLabel::Says;

std::vector<MovementLabel> movement_labels(std::string_view word, TimeSpan span) {
  if (word == "labelled") return {{span, kShakeAxis}, {span, kNodAxis}, {span, kTiltAxis}};
  for (const auto& [prefix, says] : {std::pair<std::string, Says>("", Says::kOne),
                                     {"no_", Says::kNone},

                                     {"maybe_", Says::kMaybe}}) {
    for (const auto& [name, axis] : {std::pair("shake", kShakeAxis),
                                     {"nod", kNodAxis},
                                     {"nodding", kNodAxis},
                                     {"tilting", kTiltAxis}}) {
      if (word == prefix + name) return {{span, axis, says}};
    }
  }
  return {};
}

std::optional<bool> LabelledHead::judge(const Movement& movement) const {
  const TimeSpan span = movement.event.span;
  std::map<Says, Milliseconds> overlaps;
  for (const MovementLabel& label : labels) {
    if (label.axis == movement.axis && label.span.overlap(span) > 0)
      overlaps[label.says] += label.span.overlap(span);
  }
  // Only where all movements are marked do right and wrong ones have the same chance to count.
  if (2 * overlaps[Says::kNone] < span.duration()) return {};
  if (overlaps[Says::kOne] > 0) return true;
  if (overlaps[Says::kMaybe] + overlaps[Says::kSome] > 0) return {};
  return false;
}

}  // namespace facetier
