#include "formats/tables/span_layout.h"

#include <algorithm>
#include <set>

#include "core/base/text.h"

namespace facetier {
namespace {

using Names = std::initializer_list<std::string_view>;

/// "Begin Time - ss.msec" gives "begintimessmsec".
std::string letters_of(std::string key) {
  std::erase_if(key, [](char c) { return c > 0 && (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
  return key;
}

/// The unit, if a column is one of these times.
std::optional<TimeUnit> time_unit(std::string_view name, Names times) {
  const auto is_one_of = [&](Names names) { return std::ranges::count(names, name) > 0; };
  const auto* time =
      std::ranges::find_if(times, [&](std::string_view one) { return name.starts_with(one); });
  if (time == times.end()) return std::nullopt;
  // Praat's are always in seconds.
  if (is_one_of({"tmin", "tmax", "xmin", "xmax"})) return TimeUnit::kSeconds;
  name.remove_prefix(time->size());
  if (name.starts_with("time")) name.remove_prefix(4);
  if (is_one_of({"ms", "msec", "milliseconds"})) return TimeUnit::kMilliseconds;
  if (is_one_of({"s", "sec", "secs", "seconds", "ssmsec"})) return TimeUnit::kSeconds;
  if (is_one_of({"", "hhmmssms"})) return TimeUnit::kUnstated;
  return std::nullopt;
}

std::optional<SpanLayout> from_header(const TableReader& table) {
  std::vector<std::string> names(table.header().size());
  for (size_t i = 0; i < names.size(); ++i) names[i] = letters_of(table.key(i));
  std::set<size_t> taken;
  const auto find_time = [&](Names times) {
    std::optional<SpanLayout::Time> best;
    for (size_t i = 0; i < names.size(); ++i) {
      const std::optional<TimeUnit> unit = time_unit(names[i], times);
      if (!unit) continue;
      taken.insert(i);
      if (!best || best->unit == TimeUnit::kUnstated) best = {i, *unit};
    }
    return best;
  };
  const auto start = find_time({"start", "begin", "onset", "tmin", "xmin"});
  const auto end = find_time({"end", "stop", "offset", "tmax", "xmax"});
  if (!start || !end) return std::nullopt;
  find_time({"duration"});

  const auto find = [&](Names wanted) {
    std::optional<size_t> first;
    for (const std::string_view name : wanted) {
      const size_t column = std::ranges::find(names, name) - names.begin();
      if (column == names.size()) continue;
      taken.insert(column);
      // By its own name, so that a column which is there twice is refused.
      if (!first) first = table.column(table.key(column));
    }
    return first;
  };
  SpanLayout layout{.start = {table.column(table.key(start->column)), start->unit},
                    .end = {table.column(table.key(end->column)), end->unit},
                    .clip = find({"clip", "filepath", "file", "filename", "recording", "video"}),
                    .participant = find({"signer", "participant"}),
                    .tier = find({"tier", "tiername"}),
                    .label = find({"label", "value", "annotation", "text"})};
  for (size_t i = 0; i < names.size(); ++i) {
    if (!taken.contains(i) && !table.key(i).empty()) layout.further.push_back(i);
  }
  return layout;
}

/// In any of the forms that ELAN exports: 00:00:01.500, 1.5 or 1500.
std::optional<double> elan_time(std::string cell) {
  if (cell.find(':') != std::string::npos) return clock_milliseconds(cell);
  std::ranges::replace(cell, ',', '.');
  const std::optional<double> number = parse_number(cell);
  return number && cell.find('.') != std::string::npos ? 1000 * *number : number;
}

/// Whether a row has from `first` on a start, an end and maybe a duration, each in several forms.
bool has_times(std::span<const std::string> cells, size_t first, size_t forms, size_t kinds) {
  constexpr double kRounding = 1.5;
  if (first + forms * kinds >= cells.size()) return false;
  std::vector<double> times;
  for (size_t i = 0; i < forms * kinds; ++i) {
    const std::optional<double> time = elan_time(cells[first + i]);
    if (!time) return false;
    if (i % forms == 0) times.push_back(*time);
    if (std::abs(*time - times.back()) > kRounding) return false;
  }
  return times[1] > times[0] &&
         (kinds == 2 || std::abs(times[1] - times[0] - times[2]) < kRounding);
}

/// The tier, maybe the participant and annotator, the times, the value, and maybe the file.
std::optional<SpanLayout> from_elan_row(const TableReader& table) {
  const std::vector<std::string>& cells = table.header();
  for (const size_t kinds : {3, 2}) {
    // Without a duration to check, a row of any table might pass.
    if (kinds == 2 && table.separator() != '\t') break;
    for (const size_t forms : {3, 2, 1}) {
      for (const size_t first : {2, 1, 3}) {
        if (!has_times(cells, first, forms, kinds)) continue;
        SpanLayout layout{.start = {first},
                          .end = {first + forms},
                          .tier = 0,
                          .label = first + forms * kinds,
                          .has_header = false};
        if (first > 1) layout.participant = 1;
        for (size_t i = *layout.label + 1; i < cells.size(); ++i) {
          if (table.key(i).ends_with(".eaf")) layout.clip = i;
        }
        return layout;
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<SpanLayout> SpanLayout::of(const TableReader& table) {
  const std::optional<SpanLayout> layout = from_header(table);
  return layout ? layout : from_elan_row(table);
}

std::optional<double> clock_milliseconds(std::string text) {
  std::ranges::replace(text, ',', '.');
  const std::optional<Milliseconds> time = parse_time(text);
  if (!time || std::ranges::count(text, ':') > 2) return std::nullopt;
  return static_cast<double>(*time);
}

}  // namespace facetier
