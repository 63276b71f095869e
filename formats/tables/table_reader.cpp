#include "formats/tables/table_reader.h"

#include <fmt/ranges.h>
#include <zlib.h>

#include <algorithm>

#include "core/base/files.h"
#include "core/base/platform.h"
#include "core/base/text.h"

namespace facetier {
namespace {

constexpr size_t kLongestLine = size_t{1} << 20;
constexpr size_t kMostTitleLines = 50;
constexpr unsigned kReadSize = 1U << 16;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

std::string key_of(std::string_view name) {
  std::string key = lower_case(name);
  std::ranges::replace_if(key, [](char c) { return c == ' ' || c == '-'; }, '_');
  return key;
}

gzFile open_maybe_gzipped(const std::filesystem::path& file) {
  require_file(file);
  return gzdopen(open_descriptor(file), "rb");
}

}  // namespace

TableReader::TableReader(std::filesystem::path file, const std::vector<std::string>& required)
    : file_(std::move(file)), stream_(open_maybe_gzipped(file_), gzclose) {
  std::vector<std::string> fewest = required;
  const auto has_all = [&](const TableReader& /*table*/) {
    std::vector<std::string> missing = required;
    std::erase_if(missing,
                  [&](const std::string& name) { return std::ranges::count(keys_, name) > 0; });
    if (missing.size() < fewest.size()) fewest = missing;
    return missing.empty();
  };
  if (!find_header(has_all)) {
    throw FileError(file_, "has no header with the column{} {}", fewest.size() > 1 ? "s" : "",
                    fmt::join(fewest, ", "));
  }
}

TableReader::TableReader(std::filesystem::path file,
                         const std::function<bool(const TableReader&)>& is_header,
                         std::string_view wanted)
    : file_(std::move(file)), stream_(open_maybe_gzipped(file_), gzclose) {
  if (!find_header(is_header)) throw FileError(file_, "has no header with {}", wanted);
}

bool TableReader::find_header(const std::function<bool(const TableReader&)>& is_header) {
  std::string line;
  while (line_number_ < kMostTitleLines && read_line(line)) {
    if (line.starts_with(kByteOrderMark)) line.erase(0, kByteOrderMark.size());
    if (line.find('\0') != std::string::npos)
      throw FileError(file_, "is not UTF-8 text; save it as \"CSV UTF-8\"");
    for (const char separator : {',', ';', '\t'}) {
      separator_ = separator;
      split(line);
      header_ = cells_;
      keys_.resize(header_.size());
      std::ranges::transform(header_, keys_.begin(), key_of);
      if (!is_header(*this)) continue;
      header_line_ = std::move(line);
      return true;
    }
  }
  return false;
}

void TableReader::take_header_as_row() {
  has_header_ = false;
  buffer_.insert(position_, header_line_ + '\n');
  --line_number_;
  for (size_t column = 0; column < header_.size(); ++column)
    header_[column] = keys_[column] = std::to_string(column + 1);
}

std::optional<size_t> TableReader::find_column(std::string_view name) const {
  const std::string key = key_of(name);
  if (std::ranges::count(keys_, key) > 1)
    throw FileError(file_, "has more than one column '{}'", name);
  const auto found = std::ranges::find(keys_, key);
  return found == keys_.end() ? std::nullopt : std::optional<size_t>(found - keys_.begin());
}

size_t TableReader::column(std::string_view name) const {
  const std::optional<size_t> found = find_column(name);
  if (!found) throw FileError(file_, "has no column '{}'{}", name, suggestion(name, header_));
  return *found;
}

bool TableReader::read_line(std::string& line) {
  line.clear();
  while (true) {
    if (position_ == buffer_.size()) {
      auto* const stream = static_cast<gzFile>(stream_.get());
      buffer_.resize(kReadSize);
      buffer_.resize(std::max(gzread(stream, buffer_.data(), kReadSize), 0));
      position_ = 0;
      int fault = Z_OK;
      gzerror(stream, &fault);
      if (fault != Z_OK) throw FileError(file_, "is truncated or cannot be read");
      if (buffer_.empty()) break;
    }
    const auto rest = std::string_view(buffer_).substr(position_);
    const auto end = std::ranges::find_if(rest, [](char c) { return c == '\n' || c == '\r'; });
    line.append(rest.begin(), end);
    position_ += end - rest.begin();
    if (line.size() > kLongestLine) throw error("the line is longer than the limit of 1 MB");
    if (end == rest.end()) continue;
    position_ += std::string_view(end, rest.end()).starts_with("\r\n") ? 2 : 1;
    ++line_number_;
    return true;
  }
  line_number_ += line.empty() ? 0 : 1;
  return !line.empty();
}

void TableReader::split(const std::string& line) {
  cells_.assign(1, "");
  const bool quoting = has_header_ || separator_ != '\t';
  bool quoted = false;
  for (size_t i = 0; i < line.size(); ++i) {
    std::string& cell = cells_.back();
    if (line[i] == '"' && quoted && line[i + 1] == '"') cell += line[i++];
    else if (line[i] == '"' && quoting && (quoted || trimmed(cell).empty())) quoted = !quoted;
    else if (line[i] == separator_ && !quoted) cells_.emplace_back();
    else cell += line[i];
  }
  for (std::string& cell : cells_) {
    if (const std::string_view bare = trimmed(cell); bare.size() < cell.size())
      cell = std::string(bare);
  }
  unclosed_quote_ = quoted;
}

bool TableReader::next_row() {
  const auto is_empty = [](const std::string& cell) { return cell.empty(); };
  for (std::string line; read_line(line);) {
    split(line);
    for (std::string more; unclosed_quote_; split(line)) {
      if (!read_line(more) || line.size() > kLongestLine / 16)
        throw error("a quotation mark is never closed");
      line += '\n' + more;
    }
    if (std::ranges::all_of(cells_, is_empty) || cells_ == header_) continue;
    if (!std::ranges::all_of(std::span(cells_).subspan(std::min(header_.size(), cells_.size())),
                             is_empty)) {
      throw error("there are more cells than the header has columns");
    }
    cells_.resize(header_.size());
    return true;
  }
  return false;
}

const std::string& TableReader::text(size_t column) const {
  if (!is_utf8(cells_[column]))
    throw error("it is not UTF-8 text; save the table as \"CSV UTF-8\"");
  return cells_[column];
}

std::optional<double> TableReader::optional_number(size_t column) const {
  if (const auto value = parse_number(cells_[column])) return value;
  std::string cell = lower_case(cells_[column]);
  if (cell.empty() || cell == "na" || cell == "n/a" || cell == "nan" || cell == "-nan")
    return std::nullopt;
  // Between commas, "1,234" may as well be a thousand.
  const bool ambiguous = separator_ == ',' && cell.size() > 4 && cell[cell.size() - 4] == ',';
  std::ranges::replace(cell, ',', '.');
  const auto value = parse_number(cell);
  if (!value || ambiguous) {
    throw error(
        fmt::format("'{}' in column {} is not a plain number", cells_[column], header_[column]));
  }
  return value;
}

double TableReader::number(size_t column) const {
  const std::optional<double> value = optional_number(column);
  if (!value) throw error(fmt::format("column {} has no value", header_[column]));
  return *value;
}

std::filesystem::path TableReader::path(size_t column) const {
  std::string name = text(column);
  if (name.empty()) throw error(fmt::format("column {} has no value", header_[column]));
  std::ranges::replace(name, '\\', '/');
  return file_.parent_path() / utf8_path(name);
}

FileError TableReader::error(std::string_view cause) const {
  return {file_, "line {}: {}", line_number_, cause};
}

}  // namespace facetier
