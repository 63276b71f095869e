#pragma once

#include <span>

#include "core/annotation/annotator.h"

namespace facetier {

/// The annotators of a run, in an order that meets their needs, with their parameters.
class AnnotatorSet {
 public:
  struct Entry {
    AnnotatorPtr annotator;
    Parameters parameters;
  };

  /// Throws a UsageError if two declare the same name, or if one needs what none gives.
  explicit AnnotatorSet(std::vector<AnnotatorPtr> annotators);

  /// Sets "annotator.parameter". An unknown name or a value out of range is a UsageError.
  void set_parameter(std::string_view name, double value);

  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
  /// The main signals first.
  [[nodiscard]] std::vector<SignalInfo> signals() const;
  [[nodiscard]] std::vector<TierInfo> tiers() const;
  /// The standard ones, and the annotators' own.
  [[nodiscard]] std::vector<FaceMeasure> measures(bool mirrored) const;
  [[nodiscard]] std::vector<Extractor> extractors(bool mirrored) const;

  [[nodiscard]] Annotations compute_signals(const Recording& recording) const;
  /// Signals and tiers. Throws std::logic_error if an annotator strays from its declaration.
  [[nodiscard]] Annotations annotate(const Recording& recording) const;

 private:
  std::vector<Entry> entries_;
};

}  // namespace facetier
