#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/error.h"

namespace facetier {

/// Reads a UTF-8 table row by row, plain or gzipped, as programs write it and as spreadsheets save
/// it: with commas, semicolons or tabs, any line end, empty rows, and a title above the header.
class TableReader {
 public:
  /// The header is the first line that has all of the `required` columns. Names are compared
  /// without regard to case, and with a space or hyphen as good as an underscore.
  TableReader(std::filesystem::path file, const std::vector<std::string>& required);
  /// The header is the first line that `is_header` accepts. `wanted` describes it for the error.
  TableReader(std::filesystem::path file, const std::function<bool(const TableReader&)>& is_header,
              std::string_view wanted);

  /// For a table with no header: the line that was taken for one comes again as the first row.
  /// Between tabs, quotation marks are then text, as ELAN writes them.
  void take_header_as_row();

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  [[nodiscard]] char separator() const { return separator_; }
  /// As typed.
  [[nodiscard]] const std::vector<std::string>& header() const { return header_; }
  /// As compared: in lower case, with underscores.
  [[nodiscard]] const std::string& key(size_t column) const { return keys_[column]; }
  [[nodiscard]] std::optional<size_t> find_column(std::string_view name) const;
  [[nodiscard]] size_t column(std::string_view name) const;

  /// Moves to the next row that has content; false at the end.
  bool next_row();

  /// Without the space around it. Text that is not UTF-8 is an error.
  [[nodiscard]] const std::string& text(size_t column) const;
  /// With a decimal point or comma; none for an empty cell, NA or NaN. Anything else is an error.
  [[nodiscard]] std::optional<double> optional_number(size_t column) const;
  [[nodiscard]] double number(size_t column) const;
  /// A path in a cell, which is relative to the table's folder.
  [[nodiscard]] std::filesystem::path path(size_t column) const;

  /// An error that names the file and the current line.
  [[nodiscard]] FileError error(std::string_view cause) const;

 private:
  bool find_header(const std::function<bool(const TableReader&)>& is_header);
  bool read_line(std::string& line);
  void split(const std::string& line);

  std::filesystem::path file_;
  std::shared_ptr<void> stream_;
  std::string buffer_;
  size_t position_ = 0;
  size_t line_number_ = 0;
  char separator_ = ',';
  bool unclosed_quote_ = false;
  bool has_header_ = true;
  std::string header_line_;
  std::vector<std::string> header_;
  std::vector<std::string> keys_;
  std::vector<std::string> cells_;
};

}  // namespace facetier
