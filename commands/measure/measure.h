#pragma once

#include "commands/measure/contour_time.h"
#include "commands/measure/study.h"
#include "corpus/inputs.h"

namespace facetier {

struct MeasureOptions {
  StudyOptions study;
  std::filesystem::path output = kDefaultOutput;
  /// Only the spans with these labels; by default all but `unknown` and `hidden`.
  std::vector<std::string> values;
  /// By default the main ones; "all" is every one.
  std::vector<std::string> signals;
  /// By signal, the least swing that makes a turn; by default 2% of the signal's usual range.
  std::map<std::string, float> least_swings;
  /// The tiers that get a column of overlapping labels; by default all.
  std::vector<std::string> with;
  ContourOptions contours;
  /// The tier to tabulate co-occurrence and lags against.
  std::string against;
  bool plot = false;
  /// "signer", "file" or "span": what the plot counts once. By default the widest that it can.
  std::string band_by;

  /// Throws a UsageError that explains what is wrong.
  void check() const;
};

struct MeasureSummary {
  std::string tier;
  size_t recordings = 0;
  /// The number of spans with each label.
  std::map<std::string, size_t> labels;
  std::vector<std::string> signals;
  /// As `MeasureOptions::band_by`; empty without a plot.
  std::string band_by;
  std::vector<std::string> warnings;
  /// One for each input that was passed over.
  std::vector<std::string> errors;
  std::vector<std::filesystem::path> files;

  [[nodiscard]] size_t spans() const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::string json() const;
};

/// Writes tidy tables of what the signals do in a tier's spans.
MeasureSummary measure(const MeasureOptions& options, const Progress& progress = ignore_progress);

}  // namespace facetier
