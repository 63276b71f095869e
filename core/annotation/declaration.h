#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/face/measures.h"

namespace facetier {

/// A curve with a value for each frame.
struct SignalInfo {
  /// A column of signals.csv.
  std::string id;
  std::string unit;
  std::string description;
  /// The usual range, for plots.
  float low = 0;
  float high = 1;
  /// A main signal comes first in tables.
  bool main = false;
  /// Only video gives it; OpenFace's points do not.
  bool from_pixels = false;

  /// Whether it is drawn, in ELAN and elsewhere.
  [[nodiscard]] bool is_curve() const { return main && id != "confidence"; }
};

struct LabelInfo {
  std::string value;
  std::string description;
  /// The label that it cannot be told from in a single frame, as a blink from closed eyes.
  std::string looks_like;
};

/// A number that goes with each of a tier's events.
struct MeasureInfo {
  /// A column of events.csv.
  std::string id;
  std::string description;
};

struct TierInfo {
  std::string id;
  std::string description;
  /// Without `unknown` and `hidden`.
  std::vector<LabelInfo> labels;
  /// A tier of the face can be `hidden`; one of the head cannot.
  bool facial = true;
  std::vector<MeasureInfo> measures;
  /// The signals and vectors that `train states` learns this tier from; empty if a classifier has
  /// no part in it.
  std::vector<std::string> features;
  /// What a table of labelled frames may call the neutral state, besides "neutral".
  std::string neutral_name;

  /// With `unknown`, and `hidden` where that applies.
  [[nodiscard]] std::vector<LabelInfo> vocabulary() const;
};

/// Many numbers for each frame, which state models can learn from. It is not written to any file.
struct VectorInfo {
  std::string id;
  std::string description;
  int size = 0;
};

struct ParameterInfo {
  std::string id;
  std::string unit;
  std::string description;
  double default_value = 0;
  double lowest = 0;
  double highest = 1;
};

/// All that an annotator takes and gives. The help, the tables' headers and ELAN's vocabularies are
/// all made from this.
struct AnnotatorInfo {
  std::string id;
  std::string description;
  /// Other annotators' signals and vectors, which are computed first.
  std::vector<std::string> needs;
  std::vector<SignalInfo> signals;
  std::vector<TierInfo> tiers;
  std::vector<ParameterInfo> parameters;
  /// The measures that it reads, besides its own.
  std::vector<std::string> measures;
  /// The streams that it reads, which are computed for it: pictures of the face, and any others.
  /// Without one of them, all that it gives is unknown.
  std::vector<Patch> patches;
  std::vector<Extractor> extractors;
  std::vector<FaceMeasure> own_measures;
  std::vector<VectorInfo> vectors;

  /// For the patches too.
  [[nodiscard]] std::vector<Extractor> all_extractors(bool mirrored) const;
};

/// Throws a UsageError unless a third party's declaration can stand in every format.
void check_declaration(const AnnotatorInfo& annotator);

/// The signals that ELAN shows as curves.
std::vector<std::string> curve_signals(std::span<const SignalInfo> signals);

}  // namespace facetier
