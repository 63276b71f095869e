#include "commands/measure/contour_plot.h"

#include <fmt/format.h>

#include <array>

namespace facetier {
namespace {

constexpr std::array<std::string_view, 3> kUnits{"span", "recording", "signer"};

/// The interval of two is so wide that it only buries the curves.
constexpr size_t kEnough = 3;

std::string counted(size_t count, std::string_view unit) {
  return fmt::format("{} {}{}", count, unit, count == 1 ? "" : "s");
}

}  // namespace

ContourPlot::ContourPlot(const std::map<std::string, size_t>& labels,
                         std::span<const SignalInfo> signals, const ContourTime& time)
    : signals_(signals), time_(time), all_labels_(labels.size()) {
  std::vector<std::pair<std::string, size_t>> ranked(labels.begin(), labels.end());
  std::ranges::stable_sort(ranked, std::greater{}, [](const auto& one) { return one.second; });
  ranked.resize(std::min(ranked.size(), Chart::kMostKeys));
  for (const auto& [label, spans] : ranked) cells_[label].resize(signals.size());
}

void ContourPlot::add(const std::string& label, size_t signal, std::int64_t first,
                      const Series& values) {
  const auto cells = cells_.find(label);
  const auto [low, high] = time_.plotted();
  const std::int64_t from = std::max(first, low);
  const std::int64_t to = std::min<std::int64_t>(first + std::ssize(values), high + 1);
  if (cells == cells_.end() || from >= to) return;
  Cell& cell = cells->second[signal];
  for (MeanContour* mean : {&cell.spans, &cell.this_recording})
    mean->add(std::span(values).subspan(from - first, to - from), from - low);
}

void ContourPlot::end_recording(const std::string& person) {
  bool seen = false;
  for (auto& [label, cells] : cells_) {
    for (Cell& cell : cells) {
      if (cell.this_recording.count() == 0) continue;
      const Series mean = std::exchange(cell.this_recording, {}).mean();
      cell.recordings.add(mean);
      if (!person.empty()) cell.people[person].add(mean);
      seen = true;
    }
  }
  if (!seen) return;
  ++recordings_;
  people_.insert(person);
}

Replicate ContourPlot::natural_replicate() const {
  if (people_.size() >= kEnough && !people_.contains("")) return Replicate::kSigner;
  return recordings_ >= kEnough ? Replicate::kFile : Replicate::kSpan;
}

MeanContour ContourPlot::Cell::over(Replicate replicate) const {
  if (replicate != Replicate::kSigner) return replicate == Replicate::kSpan ? spans : recordings;
  MeanContour all;
  for (const auto& [person, own] : people) all.add(own.mean());
  return all;
}

Chart ContourPlot::chart(const std::string& tier, Replicate replicate) const {
  const std::string_view unit = kUnits.at(static_cast<size_t>(replicate));
  Chart chart{.title = tier + ": mean contours by label",
              .notes = {fmt::format("Bands are 95% confidence intervals at each time, with each {} "
                                    "counted once; none for under three.",
                                    unit)}};
  if (all_labels_ > cells_.size())
    chart.notes[0] += fmt::format(" The {} commonest of {} labels.", cells_.size(), all_labels_);
  if (replicate == Replicate::kFile && people_.contains(""))
    chart.notes.emplace_back(
        "The signers have no names, so recordings of one signer count as independent.");
  time_.describe(chart);
  for (const SignalInfo& signal : signals_)
    chart.panels.push_back({signal.id, signal.unit, {}, signal.description});
  if (chart.panels.size() == 4) chart.most_columns = 2;

  for (const auto& [label, cells] : cells_) {
    size_t units = 0;
    size_t spans = 0;
    for (size_t signal = 0; signal < cells.size(); ++signal) {
      const MeanContour mean = cells[signal].over(replicate);
      // Where few are left, the mean would show who they are, not what the signal does.
      chart.panels[signal].curves.push_back(
          {chart.keys.size(), mean.mean(0.5), mean.count() < kEnough ? Series() : mean.margin()});
      units = std::max(units, mean.count());
      spans = std::max(spans, cells[signal].spans.count());
    }
    chart.keys.push_back(
        {.text = label.empty() ? "(no label)" : label,
         .detail =
             fmt::format("(n = {}{})", counted(units, unit),
                         replicate == Replicate::kSpan ? "" : ", " + counted(spans, kUnits[0]))});
  }
  return chart;
}

}  // namespace facetier
