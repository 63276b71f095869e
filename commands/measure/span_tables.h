#pragma once

#include "analysis/span_measures.h"
#include "commands/measure/contour_time.h"
#include "commands/measure/study.h"
#include "corpus/output_set.h"
#include "formats/tables/csv_writer.h"

namespace facetier {

/// Writes TIER.measures.csv and TIER.contours.csv, span by span.
class SpanTables {
 public:
  /// `base` is the tables' path without their endings. Each of `others` gets a column.
  SpanTables(OutputSet& outputs, const std::filesystem::path& base, std::string tier,
             std::span<const TierChoice> others, bool with_contours);

  /// The rows that follow are of this span. The subject's first other tiers are the columns'.
  void start_span(const Subject& subject, size_t index);
  void add_measures(const std::string& signal, const SpanMeasures& measures);
  void add_contour(const std::string& signal, const ContourTime& time, std::int64_t first,
                   const Series& values);

 private:
  std::string tier_;
  size_t columns_;
  CsvWriter measures_;
  std::optional<CsvWriter> contours_;
  TimeSpan span_;
  /// The cells that every row of the span starts and ends with.
  std::string leading_;
  std::string trailing_;
};

/// Writes TIER.overlaps.csv, and sums it up in TIER.cooccurrence.csv.
class OverlapTables {
 public:
  OverlapTables(OutputSet& outputs, const std::filesystem::path& base, std::string tier,
                std::string other_tier);

  void add(const Subject& subject, size_t index, const OverlapIndex& other);
  void finish();

 private:
  std::string tier_;
  std::string other_tier_;
  CsvWriter pairs_;
  CsvWriter sums_;
  Cooccurrence cooccurrence_;
};

/// TIER.boundaries.csv: where the annotations lie in the aligned contours.
void write_boundaries(PendingFile& file, const Registration& registration);

}  // namespace facetier
