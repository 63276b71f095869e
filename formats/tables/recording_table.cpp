#include "formats/tables/recording_table.h"

#include <array>

#include "core/base/text.h"
#include "formats/settings/settings.h"
#include "formats/tables/name_column.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

constexpr std::array kFileColumns{"file", "recording", "video", "clip", "path", "filename"};
constexpr std::array kSignerColumns{"signer", "signer_id", "participant", "person"};
constexpr size_t kMostRows = 1'000'000;

std::optional<TableReader> open_with(const fs::path& file,
                                     const std::vector<std::string>& columns) {
  try {
    return TableReader(file, columns);
  } catch (const FileError&) {
    return std::nullopt;
  }
}

std::string position_in(const TableReader& table, size_t column) {
  std::string place = lower_case(table.text(column));
  if (place.empty()) return "";
  if (place.starts_with('s')) place.erase(0, 1);
  if (place.find_first_of("123456789") != 0)
    throw table.error(fmt::format("the position '{}' is not S1, S2...", table.text(column)));
  return 'S' + place;
}

std::vector<RecordingRow> read_rows(TableReader& table, size_t files, size_t signers) {
  const std::optional<size_t> positions = table.find_column("position");
  NameColumn names;

  std::vector<RecordingRow> rows;
  while (table.next_row()) {
    if (rows.size() == kMostRows) throw table.error("the limit is a million rows");
    RecordingRow row{.file = table.path(files).lexically_normal(),
                     .position = positions ? position_in(table, *positions) : ""};
    try {
      if (!table.text(signers).empty()) row.signer = checked_name(names.read(table, signers));
    } catch (const UsageError& error) {
      throw table.error(error.what());
    }
    rows.push_back(std::move(row));
  }
  if (rows.empty()) throw FileError(table.file(), "has a header but no rows");
  return rows;
}

}  // namespace

bool is_recording_table(const fs::path& file) {
  return std::ranges::any_of(kFileColumns,
                             [&](const char* name) { return open_with(file, {name}).has_value(); });
}

std::vector<RecordingRow> read_recording_table(const fs::path& file) {
  for (const char* files : kFileColumns) {
    for (const char* signers : kSignerColumns) {
      if (std::optional<TableReader> table = open_with(file, {files, signers}))
        return read_rows(*table, table->column(files), table->column(signers));
    }
  }
  throw FileError(file, "has no header with the columns file and signer");
}

}  // namespace facetier
