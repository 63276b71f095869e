#include "formats/tables/signals_reader.h"

#include "formats/tables/csv_writer.h"
#include "formats/tables/table_reader.h"

namespace facetier {
namespace {

constexpr double kLargest = 1e12;

TableReader open_signals(const std::filesystem::path& file) {
  return {file, {"time_ms", "signer"}};
}

double bounded(const TableReader& table, size_t column, double number) {
  if (std::abs(number) > kLargest)
    throw table.error(fmt::format("column {} is out of range", table.header()[column]));
  return number;
}

}  // namespace

std::vector<std::string> signals_in_table(const std::filesystem::path& file) {
  const TableReader table = open_signals(file);
  std::vector<std::string> signals;
  for (size_t column = 0; column < table.header().size(); ++column) {
    const std::string& key = table.key(column);
    if (!key.empty() && key != "time_ms" && key != "signer")
      signals.push_back(table.header()[column]);
  }
  return signals;
}

std::vector<SignerAnnotations> read_signals_table(const std::filesystem::path& file,
                                                  std::span<const std::string> signals) {
  struct Rows {
    std::vector<Milliseconds> times;
    std::vector<Series> values;
  };
  TableReader table = open_signals(file);
  const size_t time_column = table.column("time_ms");
  const size_t signer_column = table.column("signer");
  std::vector<size_t> columns;
  for (const std::string& signal : signals) columns.push_back(table.column(signal));

  std::map<std::string, Rows> by_signer;
  while (table.next_row()) {
    Rows& rows = by_signer[table.text(signer_column)];
    const Milliseconds time = std::llround(bounded(table, time_column, table.number(time_column)));
    if (!rows.times.empty() && time <= rows.times.back())
      throw table.error("time_ms does not ascend; sort the rows by it, or run annotate again");
    rows.times.push_back(time);
    rows.values.resize(columns.size());
    for (size_t i = 0; i < columns.size(); ++i) {
      const double value = table.optional_number(columns[i]).value_or(kUnknown);
      rows.values[i].push_back(static_cast<float>(bounded(table, columns[i], value)));
    }
  }
  if (by_signer.empty()) throw FileError(file, "has no rows");

  std::vector<SignerAnnotations> signers;
  for (auto& [name, rows] : by_signer) {
    signers.push_back({std::string(unguarded(name)), Timeline(std::move(rows.times))});
    for (size_t i = 0; i < columns.size(); ++i)
      signers.back().annotations.signals[signals[i]] = std::move(rows.values[i]);
  }
  return signers;
}

std::map<std::pair<std::string, std::string>, std::vector<Event>> read_events_table(
    const std::filesystem::path& file) {
  enum Column : std::uint8_t { kSigner, kTier, kStart, kEnd, kValue, kConfidence, kMeasures };
  std::map<std::pair<std::string, std::string>, std::vector<Event>> tiers;
  for (TableReader table(file, {"signer", "tier", "confidence"}); table.next_row();) {
    const auto text = [&](Column column) { return std::string(unguarded(table.text(column))); };
    Event event{{std::llround(table.number(kStart)), std::llround(table.number(kEnd))},
                text(kValue),
                static_cast<float>(table.optional_number(kConfidence).value_or(kUnknown))};
    for (size_t column = kMeasures; column < table.header().size(); ++column) {
      if (const auto number = table.optional_number(column))
        event.measures.emplace_back(table.header()[column], *number);
    }
    tiers[{text(kSigner), text(kTier)}].push_back(std::move(event));
  }
  return tiers;
}

}  // namespace facetier
