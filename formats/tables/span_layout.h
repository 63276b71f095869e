#pragma once

// Private to formats/tables: which column of a table of spans holds what.

#include "formats/tables/table_reader.h"

namespace facetier {

/// Of a time that is a bare number.
enum class TimeUnit { kUnstated, kMilliseconds, kSeconds };

struct SpanLayout {
  struct Time {
    size_t column = 0;
    TimeUnit unit = TimeUnit::kUnstated;
  };

  Time start;
  Time end;
  std::optional<size_t> clip;
  std::optional<size_t> participant;
  std::optional<size_t> tier;
  std::optional<size_t> label;
  /// The columns that are none of those, and no other form of a time.
  std::vector<size_t> further;
  bool has_header = true;

  /// From a header, or from the first row of ELAN's export; none if the line is neither.
  static std::optional<SpanLayout> of(const TableReader& table);
};

/// "1:02.5" or "00:01:02,500". A time code in frames is none.
std::optional<double> clock_milliseconds(std::string text);

}  // namespace facetier
