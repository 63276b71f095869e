#include "formats/exports/exports.h"

#include <array>

#include "core/base/json.h"
#include "core/base/text.h"
#include "formats/escape.h"
#include "formats/tables/csv_writer.h"

namespace facetier {
namespace {

using Tiers = std::span<const NamedTier>;

std::string one_line(std::string_view text) {
  return replaced(text, {{'\t', " "}, {'\r', " "}, {'\n', " "}});
}

/// Praat's long text form, in which intervals cover the whole time.
std::string textgrid(Tiers tiers, Milliseconds duration) {
  const auto quoted = [](std::string_view text) {
    return '"' + replaced(text, {{'"', "\"\""}}) + '"';
  };
  const auto extent = [](TimeSpan span, size_t indent) {
    return fmt::format("{0:{1}}xmin = {2}\n{0:{1}}xmax = {3}\n", "", indent,
                       static_cast<double>(span.start) / 1000,
                       static_cast<double>(span.end) / 1000);
  };
  std::string text = fmt::format(
      "File type = \"ooTextFile\"\nObject class = \"TextGrid\"\n\n{}tiers? <exists>\nsize = "
      "{}\nitem []:\n",
      extent({0, duration}, 0), tiers.size());
  for (size_t i = 0; i < tiers.size(); ++i) {
    std::vector<Event> intervals;
    const auto blank_until = [&](Milliseconds time) {
      const Milliseconds last = intervals.empty() ? 0 : intervals.back().span.end;
      if (last < time) intervals.push_back({{last, time}});
    };
    for (const Event& event : tiers[i].events) {
      blank_until(event.span.start);
      intervals.push_back(event);
    }
    blank_until(duration);
    text += fmt::format(
        "    item [{}]:\n        class = \"IntervalTier\"\n        name = {}\n{}        intervals: "
        "size = {}\n",
        i + 1, quoted(tiers[i].name), extent({0, duration}, 8), intervals.size());
    for (size_t k = 0; k < intervals.size(); ++k) {
      text += fmt::format("        intervals [{}]:\n{}            text = {}\n", k + 1,
                          extent(intervals[k].span, 12), quoted(intervals[k].value));
    }
  }
  return text;
}

/// As ELAN exports it with times in milliseconds: no header, and tier by tier.
std::string tab_delimited(Tiers tiers, Milliseconds /*duration*/) {
  // There is no quoting here, and a spreadsheet would read on past an opening quotation mark.
  const auto cell = [](std::string_view text) {
    return (looks_like_formula(text) || text.starts_with('"') ? "'" : "") + one_line(text);
  };
  std::string text;
  for (const NamedTier& tier : tiers) {
    for (const Event& event : tier.events) {
      text +=
          fmt::format("{}\t{}\t{}\t{}\t{}\t{}\n", cell(tier.name), cell(tier.participant),
                      event.span.start, event.span.end, event.span.duration(), cell(event.value));
    }
  }
  return text;
}

std::string web_vtt(Tiers tiers, Milliseconds /*duration*/) {
  std::multimap<Milliseconds, std::string> cues;
  for (const NamedTier& tier : tiers) {
    for (const Event& event : tier.events) {
      cues.emplace(
          event.span.start,
          fmt::format("\n{} --> {}\n{}\n", clock_time(event.span.start), clock_time(event.span.end),
                      as_markup(one_line(tier.name + ": " + event.value))));
    }
  }
  std::string text = "WEBVTT\n";
  for (const auto& [start, cue] : cues) text += cue;
  return text;
}

std::string json(Tiers tiers, Milliseconds duration) {
  constexpr JsonFormat kFormat{"facetier annotations", 1};
  // Unknown numbers are written as null.
  const auto rounded = [](double number) { return std::round(number * 1000) / 1000; };
  Json list = Json::array();
  for (const NamedTier& tier : tiers) {
    Json events = Json::array();
    for (const Event& event : tier.events) {
      Json measures = Json::object();
      for (const auto& [id, number] : event.measures) measures[id] = rounded(number);
      events.push_back({{"start_ms", event.span.start},
                        {"end_ms", event.span.end},
                        {"value", event.value},
                        {"confidence", rounded(event.confidence)},
                        {"measures", measures}});
    }
    list.push_back({{"name", tier.name}, {"signer", tier.participant}, {"events", events}});
  }
  return kFormat.write({{"duration_ms", duration}, {"tiers", list}});
}

constexpr std::array<ExportFormat, 4> kFormats{{{"textgrid", ".TextGrid", textgrid},
                                                {"tab", ".txt", tab_delimited},
                                                {"webvtt", ".vtt", web_vtt},
                                                {"json", ".json", json}}};

}  // namespace

std::span<const ExportFormat> ExportFormat::all() { return kFormats; }

const ExportFormat& ExportFormat::named(std::string_view name) {
  const std::string wanted = lower_case(trimmed(name));
  std::vector<std::string> known;
  for (const ExportFormat& format : kFormats) {
    if (wanted == format.name || wanted == format.ending.substr(1)) return format;
    known.emplace_back(format.name);
  }
  throw UsageError(
      "there is no further format '{}'{}", name,
      wanted == "csv" || wanted == "eaf" ? "; it is always written" : suggestion(name, known));
}

}  // namespace facetier
