#pragma once

#include <map>
#include <optional>
#include <span>

#include "core/timeline/tier.h"

namespace facetier {

/// Finds the annotations that overlap a span, in a time that grows with their number and hardly
/// with the tier's length. The annotations may overlap each other.
class OverlapIndex {
 public:
  /// In order of their starts.
  explicit OverlapIndex(std::vector<Event> events);

  [[nodiscard]] const std::vector<Event>& events() const { return events_; }
  /// In order of their starts. What has no duration counts as lasting a millisecond.
  [[nodiscard]] std::vector<const Event*> overlapping(TimeSpan span) const;

 private:
  Milliseconds build(size_t begin, size_t end);
  void search(size_t begin, size_t end, TimeSpan span, std::vector<const Event*>& found) const;

  std::vector<Event> events_;
  /// The events form a binary tree, with each range's middle as its root. This is its latest end.
  std::vector<Milliseconds> latest_ends_;
};

/// The most annotations at any one time, of events in order of their starts.
size_t deepest_overlap(std::span<const Event> events);

/// How the labels of one tier go with those of another.
class Cooccurrence {
 public:
  struct Pairing {
    /// The spans that overlap at least one annotation with the other label.
    size_t spans = 0;
    Milliseconds overlap = 0;
    /// For each overlapping pair, the span's start or end less the other's: negative if it leads.
    std::vector<float> onset_lags;
    std::vector<float> offset_lags;
  };
  struct Label {
    size_t spans = 0;
    /// Those that overlap nothing.
    size_t alone = 0;
    Milliseconds duration = 0;
    /// By the other tier's label.
    std::map<std::string, Pairing> pairings;
  };

  /// `others` overlap the span, and come in order of their starts.
  void add(const Event& span, std::span<const Event* const> others);
  [[nodiscard]] const std::map<std::string, Label>& labels() const { return labels_; }

 private:
  std::map<std::string, Label> labels_;
};

}  // namespace facetier
