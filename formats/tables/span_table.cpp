#include "formats/tables/span_table.h"

#include <algorithm>

#include "core/base/text.h"
#include "formats/tables/csv_writer.h"
#include "formats/tables/name_column.h"
#include "formats/tables/span_layout.h"

namespace facetier {
namespace {

using Spans = std::map<SpanKey, std::vector<Event>>;

class SpanReader {
 public:
  SpanReader(const std::filesystem::path& file, std::string unnamed_tier)
      : table_(
            file, [](const TableReader& table) { return SpanLayout::of(table).has_value(); },
            "a start and an end, such as start_ms and end_ms, and is not ELAN's tab-delimited "
            "text"),
        layout_(*SpanLayout::of(table_)),
        unnamed_tier_(std::move(unnamed_tier)) {
    if (!layout_.has_header) table_.take_header_as_row();
  }

  void take_for_labels() {
    if (!layout_.label)
      layout_.label = table_.column(table_.find_column("word") ? "word" : "label");
    if (!layout_.tier) layout_.tier = table_.find_column("slot");
    layout_.further.clear();
  }

  Spans read() {
    if (layout_.tier && !layout_.label && layout_.further.size() == 1)
      layout_.label = layout_.further[0];
    if (layout_.tier && !layout_.label && !layout_.further.empty())
      throw FileError(table_.file(),
                      "has no column 'label'; give that name to the one with the labels");
    const auto named = table_.find_column(unnamed_tier_);
    if (named && layout_.label && named != layout_.label)
      unnamed_tier_ = table_.header()[*layout_.label];
    while (table_.next_row()) add_row();
    if (spans_.empty()) throw FileError(table_.file(), "has no spans");
    const bool unit_known =
        layout_.start.unit != TimeUnit::kUnstated && layout_.end.unit != TimeUnit::kUnstated;
    const bool in_milliseconds = !unit_known && !shows_seconds_;
    if (in_milliseconds && layout_.has_header) {
      throw FileError(table_.file(),
                      "its times may be seconds or milliseconds; name their columns start_s and "
                      "end_s, or start_ms and end_ms");
    }
    for (auto& [key, events] : spans_) {
      for (Event& event : events) {
        if (in_milliseconds) event.span = {event.span.start / 1000, event.span.end / 1000};
      }
      sort_by_start(events);
    }
    return std::move(spans_);
  }

 private:
  /// A number of no stated unit is taken for seconds, until the whole table has been seen.
  Milliseconds time(SpanLayout::Time time) {
    constexpr double kLatest = 1e15;
    const std::string& cell = table_.text(time.column);
    const auto refusal = [&](std::string_view cause) {
      return table_.error(
          fmt::format("'{}' in column {} {}", cell, table_.header()[time.column], cause));
    };
    const size_t point = cell.find_first_of(".,");
    const bool clock = cell.find(':') != std::string::npos;
    shows_seconds_ |= clock || point != std::string::npos;
    if (time.unit == TimeUnit::kMilliseconds && !clock && point <= 3 && point + 4 == cell.size())
      throw refusal("may be seconds or thousands; write whole milliseconds");
    const std::optional<double> value =
        clock ? clock_milliseconds(cell)
              : table_.number(time.column) * (time.unit == TimeUnit::kMilliseconds ? 1 : 1000);
    if (!value || std::abs(*value) > kLatest)
      throw refusal("is not a time in milliseconds, in seconds or as hh:mm:ss.ms");
    return std::llround(*value);
  }

  [[nodiscard]] std::string text(std::optional<size_t> column) const {
    return column ? composed(unguarded(table_.text(*column))) : "";
  }

  void add_row() {
    const TimeSpan span{time(layout_.start), time(layout_.end)};
    if (span.duration() < 0) throw table_.error("the span ends before it starts");
    // People type the tables that have a header; ELAN's names are as they are meant.
    if (layout_.has_header) {
      for (const auto& column : {layout_.clip, layout_.tier}) {
        if (column && table_.text(*column).empty())
          throw table_.error(fmt::format("column {} has no value", table_.header()[*column]));
      }
      if (layout_.tier) tiers_.read(table_, *layout_.tier);
      if (layout_.participant) participants_.read(table_, *layout_.participant);
    }
    const auto add = [&](const std::string& tier, std::optional<size_t> label) {
      spans_[{text(layout_.clip), text(layout_.participant), tier}].push_back({span, text(label)});
    };
    if (layout_.tier) return add(text(layout_.tier), layout_.label);
    if (layout_.label || layout_.further.empty()) add(unnamed_tier_, layout_.label);
    for (const size_t column : layout_.further) {
      if (!table_.text(column).empty()) add_slice(column, span);
    }
    last_row_.resize(table_.header().size());
    for (const size_t column : layout_.further) last_row_[column] = table_.text(column);
  }

  /// With a column for each tier, ELAN repeats an annotation in each row that another tier's
  /// boundary cuts it into. It may add the annotation's id, as in "polar [a1]".
  void add_slice(size_t column, TimeSpan span) {
    const std::string& tier = table_.header()[column];
    if (!is_utf8(tier))
      throw FileError(table_.file(), "is not UTF-8 text; save it as \"CSV UTF-8\"");
    std::vector<Event>& events =
        spans_[{text(layout_.clip), text(layout_.participant), composed(tier)}];
    std::string label = text(column);
    if (!table_.key(layout_.start.column).starts_with("begin_time"))
      return events.push_back({span, label});

    const size_t bracket = label.rfind("[a");
    const bool has_id = bracket != std::string::npos && label.ends_with(']') &&
                        parse_number(label.substr(bracket + 2, label.size() - bracket - 3));
    if (has_id) label = trimmed(label.substr(0, bracket));
    const auto has_changed = [&](size_t other) { return table_.text(other) != last_row_[other]; };
    if (!events.empty() && !has_changed(column) &&
        (has_id || (events.back().span.end == span.start &&
                    std::ranges::any_of(layout_.further, has_changed))))
      events.back().span.end = std::max(events.back().span.end, span.end);
    else events.push_back({span, label});
  }

  TableReader table_;
  SpanLayout layout_;
  std::string unnamed_tier_;
  NameColumn tiers_;
  NameColumn participants_;
  std::vector<std::string> last_row_;
  bool shows_seconds_ = false;
  Spans spans_;
};

}  // namespace

Spans read_span_table(const std::filesystem::path& file, const std::string& unnamed_tier) {
  return SpanReader(file, unnamed_tier).read();
}

Spans read_labelled_spans(const std::filesystem::path& file) {
  SpanReader reader(file, "word");
  reader.take_for_labels();
  return reader.read();
}

}  // namespace facetier
