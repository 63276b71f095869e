
#include <fmt/ranges.h>

#include <array>

#include "commands/command.h"
#include "commands/measure/contour_plot.h"
#include "commands/measure/measured_signals.h"
#include "commands/measure/span_tables.h"
#include "core/base/json.h"
#include "core/base/text.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

/// In the order of Replicate.
constexpr std::array<std::string_view, 3> kReplicates{"span", "file", "signer"};
constexpr size_t kMostColumns = 200;

struct MeasureOptions {
  StudyOptions study;
  /// Only the spans with these labels; by default all but `unknown` and `hidden`.
  std::vector<std::string> values;
  /// By default the main ones; "all" is every one.
  std::vector<std::string> signals;
  /// By signal, the least swing that makes a turn; by default 2% of the signal's usual range.
  std::map<std::string, float> least_swings;
  /// The tiers that get a column of overlapping labels; by default all.
  std::vector<std::string> with;
  ContourOptions contours;
  /// The tier to tabulate co-occurrence and lags against.
  std::string against;
  bool plot = false;
  /// "signer", "file" or "span": what the plot counts once. By default the widest that it can.
  std::string band_by;

  /// Throws a UsageError that explains what is wrong.
  void check() const;
};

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
        base_(options.study.request.output_folder / file_name(options.study.tier)),
        // A recording may have the tier's name, and its ledger must stay its own.
        outputs_(with_suffix(base_, ".measures")),
        time_(options.contours),
        tier_(study.measured().name) {
    for (const SignalInfo& signal : signals_) signal_ids_.push_back(signal.id);
    for (const auto& [signal, swing] : options.least_swings) {
      if (std::ranges::count(signal_ids_, signal) == 0)
        throw UsageError("--min-swing: '{}' is not among the signals that are measured", signal);
    }
    if (options.with.empty()) others_ = study.other_tiers();
    for (const std::string& tier : options.with) others_.push_back(study.choose(tier));
    if (others_.size() > kMostColumns) {
      throw UsageError("{} other tiers are more than the limit of {} columns; choose with --with",
                       others_.size(), kMostColumns);
    }
    tables_.emplace(outputs_, base_, tier_, others_, options.contours.points > 0);
    align_ = add_other(options.contours.align);
    against_ = add_other(options.against);
    if (against_) overlaps_.emplace(outputs_, base_, tier_, options.against);
    if (options.plot) outputs_.ledger().require_writable(with_suffix(base_, ".contours.svg"));
  }

  Report run(const Progress& progress) {
    const double split = options_.plot || time_.registers() ? 0.3 : 0;
    if (split > 0) survey(part_of(progress, 0, split));
    study_.for_each(signal_ids_, others_, part_of(progress, split, 1),
                    [&](const Subject& subject, const Progress& own) { add(subject, own); });
    require_spans();
    if (overlaps_) overlaps_->finish();
    if (time_.registers())
      write_boundaries(outputs_.add(with_suffix(base_, ".boundaries.csv")), time_.registration());
    if (plot_) draw();
    const OutputSet::Outcome outcome = outputs_.commit([](const fs::path&) { return true; });
    for (const auto& [remark, spans] : remarks_)
      study_.warnings.push_back(fmt::format("{} span(s) {}", spans, remark));
    for (const fs::path& file : outcome.outdated)
      study_.warnings.push_back(fmt::format("{} is from an earlier run", utf8(file)));
    Report report = summary();
    for (const fs::path& file : outcome.removed)
      report.text += fmt::format("removed {}, which went with the earlier tables\n", utf8(file));
    report.warn(study_.warnings);
    report.wrote(outcome.written);
    return report;
  }

 private:
  [[nodiscard]] Report summary() const {
    constexpr JsonFormat kFormat{"facetier measures", 1};
    constexpr size_t kMostListed = 8;
    size_t spans = 0;
    std::string counts;
    for (const auto& [label, count] : labels_) {
      spans += count;
      counts += fmt::format("  {}: {}\n", label.empty() ? "(no label)" : label, count);
    }
    std::string text =
        fmt::format("{}: {} span(s) in {} recording(s)\n", tier_, spans, recordings_.size());
    text += labels_.size() > kMostListed ? fmt::format("  {} labels\n", labels_.size()) : counts;
    if (!band_by_.empty())
      text +=
          fmt::format("the plot's bands are 95% intervals, with each {} counted once\n", band_by_);
    return {.text = text,
            .details = kFormat.write({{"tier", tier_},
                                      {"recordings", recordings_.size()},
                                      {"spans", spans},
                                      {"labels", labels_},
                                      {"signals", signal_ids_},
                                      {"band_by", band_by_},
                                      {"warnings", study_.warnings}}),
            .errors = study_.errors};
  }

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
    study_.for_each(signal_ids_, others_, progress, [&](const Subject& subject, const Progress&) {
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
      recordings_.insert(&subject.bundle);
      add_span(subject, index, least_swings);
    }
    const bool told_apart = !is_numbered_signer(subject.signer) || options_.band_by == "signer";
    if (plot_) plot_->end_recording(told_apart ? subject.signer : "");
  }

  void add_span(const Subject& subject, size_t index, std::span<const float> least_swings) {
    const Event& event = subject.spans[index];
    const Timeline& timeline = subject.signals.timeline;
    const TimeSpan filmed{timeline.start(0), timeline.duration()};
    ++labels_[event.value];
    met_.insert(event.label());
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
    if (labels_.empty() && !study_.errors.empty()) throw FileError(study_.errors[0]);
    if (labels_.empty() && !options_.study.request.options.signer.empty())
      throw UsageError("no signer '{}' has such a span", options_.study.request.options.signer);
    if (labels_.empty() && !options_.values.empty() && !other_labels_.empty()) {
      throw UsageError(
          "no span has the label '{}'{}", options_.values[0],
          suggestion(options_.values[0], std::vector(other_labels_.begin(), other_labels_.end())));
    }
    if (labels_.empty())
      study_.warnings.emplace_back("the tier has no spans, so the tables are empty");
    for (const std::string& value : options_.values) {
      if (!labels_.contains(value) && !met_.contains(value))
        study_.warnings.push_back(fmt::format("no span has the label '{}'", value));
    }
  }

  void draw() {
    const Replicate replicate =
        options_.band_by.empty()
            ? plot_->natural_replicate()
            : static_cast<Replicate>(std::ranges::find(kReplicates, options_.band_by) -
                                     kReplicates.begin());
    band_by_ = kReplicates.at(static_cast<size_t>(replicate));
    outputs_.add(with_suffix(base_, ".contours.svg")).write(plot_->chart(tier_, replicate).svg());
  }

  const MeasureOptions& options_;
  Study& study_;
  std::vector<SignalInfo> signals_;
  fs::path base_;
  OutputSet outputs_;
  ContourTime time_;
  std::string tier_;
  std::vector<std::string> signal_ids_;
  /// The number of spans with each label.
  std::map<std::string, size_t> labels_;
  /// Empty without a plot.
  std::string band_by_;
  /// Those with a column, and then the two that these number.
  std::vector<TierChoice> others_;
  std::optional<size_t> align_;
  std::optional<size_t> against_;
  std::optional<SpanTables> tables_;
  std::optional<OverlapTables> overlaps_;
  std::optional<ContourPlot> plot_;
  std::set<const Bundle*> recordings_;
  /// facetier's own words for the labels that were measured, and the labels that were not.
  std::set<std::string> met_;
  std::set<std::string> other_labels_;
  /// How many spans each is true of.
  std::map<std::string_view, size_t> remarks_;
};

void MeasureOptions::check() const {
  if (study.inputs.empty()) throw UsageError("name at least one EAF or folder");
  if (study.tier.empty()) throw UsageError("name the tier to measure with --tier");
  for (const fs::path& folder : study.request.run_folders) {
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

}  // namespace

void add_measure_command(Command& root) {
  const auto options = std::make_shared<MeasureOptions>();
  StudyOptions& study = options->study;
  ContourOptions& contours = options->contours;
  Command& command =
      root.add("measure", "Write tidy tables of what the signals do in any tier's spans");
  command.option("inputs", "EAF", &study.inputs,
                 "EAFs, or folders of them such as annotate's output");
  command.option("--tier", "NAME", &study.tier,
                 "The tier whose spans are measured; brows covers brows@S1 and brows@S2", true);
  command.option("-o,--output", "DIR", &study.request.output_folder, "The folder for the tables");
  command.option("--spans", "FILE", &study.spans,
                 "Take tiers from a CSV, ELAN's tab-delimited text, a TextGrid or a folder of "
                 "TextGrids");
  command.option("--value", "TEXT", &options->values, "Measure only the spans with this label");
  command.list("--signal", "NAME", options->signals,
               "Measure these signals, or all; by default the main ones");
  command.list("--with", "TIER", options->with,
               "Give only these tiers a column of overlapping labels");
  command.option("--points", "N", &contours.points, "The points of a contour; 0 for no contours");
  command.option("--align", "TIER", &contours.align,
                 "Stretch the contours so that this tier's boundaries coincide");
  command.option("--align-value", "TEXT", &contours.align_values,
                 "Align only on the annotations with this label");
  command.option("--anchor", "start|end", &contours.anchor,
                 "Do not stretch: count milliseconds from the start or end of the span, or of the "
                 "annotations of --align");
  command.option("--step-ms", "MS", &contours.step, "Between a contour's points, with --anchor");
  command.flag("--plot", options->plot, "Draw mean contours by label, with confidence bands (SVG)");
  command.option("--band-by", "signer|file|span", &options->band_by,
                 "What the plot counts once; by default the first of which there are three");
  command.option("--against", "TIER", &options->against,
                 "Also tabulate co-occurrence with this tier, and onset and offset lags");
  command.pairs("--min-swing", "SIGNAL=VALUE", "The least swing that makes a turn",
                [options](const auto& signal, const auto& text) {
                  options->least_swings[signal] =
                      static_cast<float>(parse_number(text).value_or(0));
                });
  command.signers(study.request.options,
                  "Measure only this signer, who also has the tiers with no participant");
  command.option("--signals-dir", "DIR", &study.request.run_folders,
                 "Annotate's output folder, if it is neither the EAF's, -o nor facetier-out");
  command.run = [options](const Caller& caller) {
    constexpr double kReadingShare = 0.2;
    options->check();
    Study recordings(options->study, part_of(caller.progress, 0, kReadingShare));
    return MeasureRun(*options, recordings).run(part_of(caller.progress, kReadingShare, 1));
  };
}

}  // namespace facetier
