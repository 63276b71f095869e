#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/files.h"

namespace facetier {

/// Whether a spreadsheet would run a cell with this text.
bool looks_like_formula(std::string_view text);
/// A cell's text without the apostrophe that keeps a spreadsheet from running it.
std::string_view unguarded(std::string_view cell);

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

  /// Takes back the cells of the row so far, so that many rows can `repeat` them.
  std::string cut() { return std::exchange(row_, {}); }
  CsvWriter& repeat(std::string_view cells);

 private:
  PendingFile& file_;
  std::string row_;
};

}  // namespace facetier
