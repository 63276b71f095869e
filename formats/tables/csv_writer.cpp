#include "formats/tables/csv_writer.h"

#include <fmt/compile.h>

#include <cmath>

namespace facetier {

bool looks_like_formula(std::string_view text) { return text.find_first_of("=+-@\t\r") == 0; }

std::string_view unguarded(std::string_view cell) {
  return cell.starts_with('\'') && looks_like_formula(cell.substr(1)) ? cell.substr(1) : cell;
}

CsvWriter& CsvWriter::text(std::string_view text) {
  const bool formula = looks_like_formula(text);
  const bool quoted = formula || text.find_first_of(",;\t\"\r\n") != std::string_view::npos;
  if (quoted) row_ += formula ? "\"'" : "\"";
  for (const char letter : text) row_.append(letter == '"' ? 2 : 1, letter);
  row_ += quoted ? "\"," : ",";
  return *this;
}

CsvWriter& CsvWriter::integer(std::int64_t number) {
  row_.append(fmt::format_int(number).c_str()) += ',';
  return *this;
}

CsvWriter& CsvWriter::number(double number) {
  // The shortest form of the rounded value is far quicker to find than three fixed decimals.
  if (std::isfinite(number)) {
    fmt::format_to(std::back_inserter(row_), FMT_COMPILE("{}"),
                   std::round(number * 1000) / 1000 + 0.0);
  }
  row_ += ',';
  return *this;
}

CsvWriter& CsvWriter::repeat(std::string_view cells) {
  row_ += cells;
  return *this;
}

void CsvWriter::end_row() {
  row_.back() = '\n';
  file_.write(row_);
  row_.clear();
}

}  // namespace facetier
