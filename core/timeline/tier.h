#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/statistics.h"
#include "core/timeline/timeline.h"

namespace facetier {

/// The face was lost, turned too far, too small for the tier, or not analysed.
inline constexpr std::string_view kUnknownLabel = "unknown";
/// A hand covers the part of the face.
inline constexpr std::string_view kHiddenLabel = "hidden";

/// Whether a label says only that the face cannot be judged.
inline bool is_unseen(std::string_view label) {
  return label == kUnknownLabel || label == kHiddenLabel;
}

/// Who stands behind an annotation.
enum class Provenance : std::uint8_t {
  /// facetier's, and nobody has judged it.
  kMachine,
  /// facetier's, and a person has checked it or built on it.
  kAccepted,
  /// A person has moved or relabelled one of facetier's.
  kChanged,
  kOwn,
};

/// One annotation.
struct Event {
  TimeSpan span;
  std::string value;
  /// From 0 to 1; unknown for a person's annotation, and for `unknown` and `hidden`.
  float confidence = kUnknown;
  /// By the names that the annotator declares.
  std::vector<std::pair<std::string, double>> measures;
  Provenance provenance = Provenance::kMachine;
  /// facetier's own word for the value, where a project has another.
  std::string meaning;

  [[nodiscard]] const std::string& label() const { return meaning.empty() ? value : meaning; }
};

/// Events in order of time, none overlapping another. A stretch without one is neutral.
struct Tier {
  std::string id;
  std::vector<Event> events;

  /// The event at a time, or none.
  [[nodiscard]] const Event* at(Milliseconds time) const;
};

/// Those that start together keep their order.
void sort_by_start(std::vector<Event>& events);

/// The first that is empty, lies before 0 or starts before the one before it has ended; or none.
const Event* first_out_of_order(std::span<const Event> events);

/// Whether an event has one of some values, or with none given, is neither unknown nor hidden.
bool is_chosen(const Event& event, std::span<const std::string> values);

}  // namespace facetier
