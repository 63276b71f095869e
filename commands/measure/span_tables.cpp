#include "commands/measure/span_tables.h"

#include "core/base/paths.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

using Names = std::vector<std::string_view>;

const Names kLeading{"file", "signer", "tier", "span", "label"};
const Names kMeasures{"start_ms", "end_ms",        "duration_ms", "signal",
                      "mean",     "min",           "max",         "range",
                      "peak_ms",  "peak_velocity", "turns",       "share_visible"};
const Names kContours{"signal", "time", "value"};

CsvWriter& add_names(CsvWriter& csv, const Names& names) {
  for (const std::string_view name : names) csv.text(name);
  return csv;
}

CsvWriter& add_leading(CsvWriter& csv, const Subject& subject, const std::string& tier,
                       size_t index) {
  csv.text(subject.bundle.name).text(subject.signer).text(tier);
  return csv.integer(static_cast<std::int64_t>(index) + 1).text(subject.spans[index].value);
}

/// Each once, in order of time.
std::string overlapping_labels(const std::optional<OverlapIndex>& tier, TimeSpan span) {
  if (!tier) return std::string(kUnknownLabel);
  std::set<std::string_view> seen{""};
  std::string labels;
  for (const Event* event : tier->overlapping(span)) {
    if (seen.insert(event->value).second)
      labels.append(labels.empty() ? 0 : 1, '|') += event->value;
  }
  return labels;
}

double share(auto part, auto whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

}  // namespace

SpanTables::SpanTables(OutputSet& outputs, const fs::path& base, std::string tier,
                       std::span<const TierChoice> others, bool with_contours)
    : tier_(std::move(tier)),
      columns_(others.size()),
      measures_(outputs.add(with_suffix(base, ".measures.csv"))) {
  std::set<std::string> taken;
  for (const Names& names : {kLeading, kMeasures, kContours}) {
    for (const std::string_view name : names) taken.emplace(name);
  }
  for (const TierChoice& other : others) {
    std::string name = other.in_full ? other.typed : other.name;
    while (!taken.insert(name).second) name += "_tier";
    measures_.text(name);
  }
  trailing_ = measures_.cut();
  add_names(add_names(measures_, kLeading), kMeasures).repeat(trailing_).end_row();
  if (!with_contours) return;
  contours_.emplace(outputs.add(with_suffix(base, ".contours.csv")));
  add_names(add_names(*contours_, kLeading), kContours).repeat(trailing_).end_row();
}

void SpanTables::start_span(const Subject& subject, size_t index) {
  span_ = subject.spans[index].span;
  leading_ = add_leading(measures_, subject, tier_, index).cut();
  for (size_t i = 0; i < columns_; ++i)
    measures_.text(overlapping_labels(subject.others[i], span_));
  trailing_ = measures_.cut();
}

void SpanTables::add_measures(const std::string& signal, const SpanMeasures& measures) {
  measures_.repeat(leading_).integer(span_.start).integer(span_.end).integer(span_.duration());
  measures_.text(signal).number(measures.mean).number(measures.lowest).number(measures.highest);
  measures_.number(measures.highest - measures.lowest).number(measures.peak_time);
  measures_.number(measures.peak_velocity).number(measures.turns).number(measures.share_visible);
  measures_.repeat(trailing_).end_row();
}

void SpanTables::add_contour(const std::string& signal, const ContourTime& time, std::int64_t first,
                             const Series& values) {
  const std::string leading = contours_->repeat(leading_).text(signal).cut();
  for (const float value : values)
    contours_->repeat(leading).number(time.time(first++)).number(value).repeat(trailing_).end_row();
}

OverlapTables::OverlapTables(OutputSet& outputs, const fs::path& base, std::string tier,
                             std::string other_tier)
    : tier_(std::move(tier)),
      other_tier_(std::move(other_tier)),
      pairs_(outputs.add(with_suffix(base, ".overlaps.csv"))),
      sums_(outputs.add(with_suffix(base, ".cooccurrence.csv"))) {
  add_names(add_names(pairs_, kLeading),
            {"start_ms", "end_ms", "other_tier", "others", "other", "other_label", "other_start_ms",
             "other_end_ms", "overlap_ms", "share_of_span", "share_of_other", "onset_lag_ms",
             "offset_lag_ms"})
      .end_row();
}

void OverlapTables::add(const Subject& subject, size_t index, const OverlapIndex& other) {
  constexpr int kCellsOfPair = 9;
  const TimeSpan span = subject.spans[index].span;
  const std::vector<const Event*> found = other.overlapping(span);
  cooccurrence_.add(subject.spans[index], found);
  add_leading(pairs_, subject, tier_, index).integer(span.start).integer(span.end);
  pairs_.text(other_tier_).integer(std::ssize(found));
  if (found.empty()) {
    for (int cell = 0; cell < kCellsOfPair; ++cell) pairs_.text("");
    return pairs_.end_row();
  }
  const std::string leading = pairs_.cut();
  for (std::int64_t number = 0; const Event* event : found) {
    const TimeSpan theirs = event->span;
    const Milliseconds overlap = span.overlap(theirs);
    pairs_.repeat(leading).integer(++number).text(event->value);
    pairs_.integer(theirs.start).integer(theirs.end).integer(overlap);
    pairs_.number(share(overlap, span.duration())).number(share(overlap, theirs.duration()));
    pairs_.integer(span.start - theirs.start).integer(span.end - theirs.end).end_row();
  }
}

void OverlapTables::finish() {
  add_names(sums_, {"tier", "label", "other_tier", "other_label", "spans", "share_of_spans",
                    "pairs", "overlap_ms", "share_of_time", "onset_lag_mean_ms",
                    "onset_lag_median_ms", "offset_lag_mean_ms", "offset_lag_median_ms"})
      .end_row();
  for (const auto& entry : cooccurrence_.labels()) {
    const Cooccurrence::Label& all = entry.second;
    const auto add_row = [&](std::string_view other, const Cooccurrence::Pairing& pairing) {
      sums_.text(tier_).text(entry.first).text(other_tier_).text(other);
      sums_.integer(static_cast<std::int64_t>(pairing.spans))
          .number(share(pairing.spans, all.spans));
      sums_.integer(std::ssize(pairing.onset_lags)).integer(pairing.overlap);
      sums_.number(share(pairing.overlap, all.duration));
      sums_.number(mean(pairing.onset_lags)).number(median(pairing.onset_lags));
      sums_.number(mean(pairing.offset_lags)).number(median(pairing.offset_lags)).end_row();
    };
    for (const auto& [other, pairing] : all.pairings) add_row(other, pairing);
    if (all.alone > 0) add_row("(none)", {.spans = all.alone});
  }
}

void write_boundaries(PendingFile& file, const Registration& registration) {
  CsvWriter csv(file);
  add_names(csv, {"annotations", "spans", "annotation", "start", "end"}).end_row();
  for (const auto& [count, group] : registration.groups()) {
    for (size_t i = 0; i < count; ++i) {
      for (const size_t number : {count, group.spans, i + 1})
        csv.integer(static_cast<std::int64_t>(number));
      csv.number(group.places[2 * i]).number(group.places[2 * i + 1]).end_row();
    }
  }
}

}  // namespace facetier
