#include "commands/measure/measure.h"

#include <fmt/ranges.h>

#include <array>

#include "commands/measure/contour_plot.h"
#include "commands/measure/measured_signals.h"
#include "commands/measure/span_tables.h"
#include "commands/report_text.h"
#include "core/base/json.h"
#include "core/base/text.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

/// In the order of Replicate.
constexpr std::array<std::string_view, 3> kReplicates{"span", "file", "signer"};
constexpr size_t kMostColumns = 200;

/// With what any system refuses in a file's name replaced.
fs::path file_name(std::string tier) {
  const auto refused = [](unsigned char c) {
    return c < ' ' ||
           std::string_view("/\\:*?\"<>|").find(static_cast<char>(c)) != std::string::npos;
  };
  std::ranges::replace_if(tier, refused, '_');
  if (tier.starts_with('.')) tier[0] = '_';
  return utf8_path(tier);
}

class MeasureRun {
 public:
  MeasureRun(const MeasureOptions& options, Study& study)
      : options_(options),
        study_(study),
        signals_(choose_signals(study, options.signals)),
        base_(options.output / file_name(options.study.tier)),
        // A recording may have the tier's name, and its ledger must stay its own.
        outputs_(with_suffix(base_, ".measures")),
        time_(options.contours),
        summary_{.tier = study.measured().name} {
    for (const SignalInfo& signal : signals_) summary_.signals.push_back(signal.id);
    for (const auto& [signal, swing] : options.least_swings) {
      if (std::ranges::count(summary_.signals, signal) == 0)
        throw UsageError("--min-swing: '{}' is not among the signals that are measured", signal);
    }
    if (options.with.empty()) others_ = study.other_tiers();
    for (const std::string& tier : options.with) others_.push_back(study.choose(tier));
    if (others_.size() > kMostColumns) {
      throw UsageError("{} other tiers are more than the limit of {} columns; choose with --with",
                       others_.size(), kMostColumns);
    }
    tables_.emplace(outputs_, base_, summary_.tier, others_, options.contours.points > 0);
    align_ = add_other(options.contours.align);
    against_ = add_other(options.against);
    if (against_) overlaps_.emplace(outputs_, base_, summary_.tier, options.against);
    if (options.plot) outputs_.require_writable(with_suffix(base_, ".contours.svg"));
  }

  MeasureSummary run(const Progress& progress) {
    const double split = options_.plot || time_.registers() ? 0.3 : 0;
    if (split > 0) survey(part_of(progress, 0, split));
    study_.for_each(summary_.signals, others_, part_of(progress, split, 1),
                    [&](const Subject& subject, const Progress& own) { add(subject, own); });
    require_spans();
    if (overlaps_) overlaps_->finish();
    if (time_.registers())
      write_boundaries(outputs_.add(with_suffix(base_, ".boundaries.csv")), time_.registration());
    if (plot_) draw();
    summary_.files = outputs_.commit();
    summary_.errors = study_.errors;
    summary_.warnings = study_.warnings;
    for (const auto& [remark, spans] : remarks_)
      summary_.warnings.push_back(fmt::format("{} span(s) {}", spans, remark));
    return std::move(summary_);
  }

 private:
  std::optional<size_t> add_other(const std::string& tier) {
    if (tier.empty()) return std::nullopt;
    others_.push_back(study_.choose(tier));
    return others_.size() - 1;
  }

  static const OverlapIndex* other(const Subject& subject, std::optional<size_t> index) {
    return index && subject.others[*index] ? &*subject.others[*index] : nullptr;
  }

  /// Learns the commonest labels and the boundaries' mean places, before any contour is drawn.
  void survey(const Progress& progress) {
    const std::vector<std::string> warnings = study_.warnings;
    std::map<std::string, size_t> labels;
    study_.for_each(summary_.signals, others_, progress,
                    [&](const Subject& subject, const Progress&) {
                      for (const Event& event : subject.spans) {
                        if (!is_chosen(event, options_.values)) continue;
                        ++labels[event.value];
                        time_.add(event.span, other(subject, align_));
                      }
                    });
    study_.warnings = warnings;
    if (options_.plot) plot_.emplace(labels, signals_, time_);
  }

  void add(const Subject& subject, const Progress& progress) {
    std::vector<float> least_swings;
    least_swings.reserve(signals_.size());
    for (const SignalInfo& signal : signals_) {
      least_swings.push_back(
          options_.least_swings.contains(signal.id)
              ? options_.least_swings.at(signal.id)
              : usual_least_swing(signal, subject.signals.annotations.signal(signal.id)));
    }
    for (size_t index = 0; index < subject.spans.size(); ++index) {
      progress(static_cast<double>(index) / static_cast<double>(subject.spans.size()));
      if (!is_chosen(subject.spans[index], options_.values)) {
        other_labels_.insert(subject.spans[index].value);
        continue;
      }
      summary_.recordings += std::exchange(last_file_, &subject.file) != &subject.file ? 1 : 0;
      add_span(subject, index, least_swings);
    }
    const bool told_apart = !is_numbered_signer(subject.signer) || options_.band_by == "signer";
    if (plot_) plot_->end_recording(told_apart ? subject.signer : "");
  }

  void add_span(const Subject& subject, size_t index, std::span<const float> least_swings) {
    const Event& event = subject.spans[index];
    const Timeline& timeline = subject.signals.timeline;
    const TimeSpan filmed{timeline.start(0), timeline.duration()};
    ++summary_.labels[event.value];
    if (filmed.overlap(event.span) < 0) ++remarks_["lie outside their recording; check the times"];
    if (const OverlapIndex* tier = other(subject, against_)) overlaps_->add(subject, index, *tier);
    else if (against_) ++remarks_["are in recordings that lack the tier of --against"];

    std::optional<ContourTime::Sampling> sampling;
    if (options_.contours.points > 0) {
      sampling = time_.sample(event.span, other(subject, align_), filmed);
      if (!sampling) ++remarks_["have nothing to align on, and so no contours"];
    }
    tables_->start_span(subject, index);
    for (size_t i = 0; i < signals_.size(); ++i) {
      const std::string& id = signals_[i].id;
      const Series& series = subject.signals.annotations.signal(id);
      tables_->add_measures(id, measure_span(timeline, series, event.span, least_swings[i]));
      if (!sampling) continue;
      const Series values = contour(timeline, series, sampling->moments);
      tables_->add_contour(id, time_, sampling->first, values);
      if (plot_) plot_->add(event.value, i, sampling->first, values);
    }
  }

  /// A tier may rightly be empty, but a choice that matches nothing is a slip.
  void require_spans() {
    if (summary_.labels.empty() && !study_.errors.empty()) throw FileError(study_.errors[0]);
    if (summary_.labels.empty() && !options_.study.signer.empty())
      throw UsageError("no signer '{}' has such a span", options_.study.signer);
    if (summary_.labels.empty() && !options_.values.empty() && !other_labels_.empty()) {
      throw UsageError(
          "no span has the label '{}'{}", options_.values[0],
          suggestion(options_.values[0], std::vector(other_labels_.begin(), other_labels_.end())));
    }
    if (summary_.labels.empty())
      study_.warnings.emplace_back("the tier has no spans, so the tables are empty");
    for (const std::string& value : options_.values) {
      if (!summary_.labels.contains(value))
        study_.warnings.push_back(fmt::format("no span has the label '{}'", value));
    }
  }

  void draw() {
    const Replicate replicate =
        options_.band_by.empty()
            ? plot_->natural_replicate()
            : static_cast<Replicate>(std::ranges::find(kReplicates, options_.band_by) -
                                     kReplicates.begin());
    summary_.band_by = kReplicates.at(static_cast<size_t>(replicate));
    outputs_.add(with_suffix(base_, ".contours.svg"))
        .write(plot_->chart(summary_.tier, replicate).svg());
  }

  const MeasureOptions& options_;
  Study& study_;
  std::vector<SignalInfo> signals_;
  fs::path base_;
  OutputSet outputs_;
  ContourTime time_;
  MeasureSummary summary_;
  /// Those with a column, and then the two that these number.
  std::vector<TierChoice> others_;
  std::optional<size_t> align_;
  std::optional<size_t> against_;
  std::optional<SpanTables> tables_;
  std::optional<OverlapTables> overlaps_;
  std::optional<ContourPlot> plot_;
  const StudyFile* last_file_ = nullptr;
  std::set<std::string> other_labels_;
  /// How many spans each is true of.
  std::map<std::string_view, size_t> remarks_;
};

}  // namespace

void MeasureOptions::check() const {
  if (study.inputs.empty()) throw UsageError("name at least one EAF or folder");
  if (study.tier.empty()) throw UsageError("name the tier to measure with --tier");
  for (const fs::path& folder : study.signal_folders) {
    if (std::error_code ignored; !fs::is_directory(folder, ignored))
      throw UsageError("--signals-dir {}: no such folder", utf8(folder));
  }
  contours.check();
  if (contours.points == 0 && (plot || !contours.align.empty() || !contours.anchor.empty()))
    throw UsageError("--points 0 leaves no contours to plot or align");
  if (!band_by.empty() && (!plot || std::ranges::count(kReplicates, band_by) == 0))
    throw UsageError("--band-by goes with --plot, and takes signer, file or span");
  for (const auto& [signal, swing] : least_swings) {
    if (!(swing > 0)) throw UsageError("--min-swing takes a number above 0, as in yaw=2.5");
  }
}

MeasureSummary measure(const MeasureOptions& options, const Progress& progress) {
  constexpr double kReadingShare = 0.2;
  options.check();
  StudyOptions wanted = options.study;
  wanted.usual_folders = {options.output, kDefaultOutput};
  Study study(std::move(wanted), part_of(progress, 0, kReadingShare));
  return MeasureRun(options, study).run(part_of(progress, kReadingShare, 1));
}

size_t MeasureSummary::spans() const {
  size_t count = 0;
  for (const auto& [label, own] : labels) count += own;
  return count;
}

std::string MeasureSummary::text() const {
  constexpr size_t kMostListed = 8;
  std::string text = fmt::format("{}: {} span(s) in {} recording(s)\n", tier, spans(), recordings);
  if (labels.size() > kMostListed) text += fmt::format("  {} labels\n", labels.size());
  for (const auto& [label, count] : labels) {
    if (labels.size() <= kMostListed)
      text += fmt::format("  {}: {}\n", label.empty() ? "(no label)" : label, count);
  }
  if (!band_by.empty())
    text += fmt::format("the plot's bands are 95% intervals, with each {} counted once\n", band_by);
  return text + outcome_text(warnings, files);
}

std::string MeasureSummary::json() const {
  constexpr JsonFormat kFormat{"facetier measures", 1};
  return kFormat.write({{"tier", tier},
                        {"recordings", recordings},
                        {"spans", spans()},
                        {"labels", labels},
                        {"signals", signals},
                        {"band_by", band_by},
                        {"warnings", warnings}});
}

}  // namespace facetier
