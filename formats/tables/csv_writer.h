#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/files.h"

namespace facetier {

/// Whether a spreadsheet would run a cell with this text.
bool looks_like_formula(std::string_view text);

/// Writes comma-separated UTF-8, row by row.
class CsvWriter {
 public:
  explicit CsvWriter(PendingFile& file) : file_(file) {}

  /// Text that a spreadsheet would run as a formula gets an apostrophe before it.
  CsvWriter& text(std::string_view text);
  CsvWriter& integer(std::int64_t number);
  /// To three decimals, without trailing zeros. Unknown is an empty cell.
  CsvWriter& number(double number);
  void end_row();

 private:
  PendingFile& file_;
  std::string row_;
};

}  // namespace facetier
