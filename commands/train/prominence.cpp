#include "commands/train/prominence.h"

#include <fmt/ranges.h>

#include "analysis/contours.h"
#include "analysis/overlaps.h"
#include "commands/report_text.h"
#include "commands/train/prominence_report.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/timeline/tier_names.h"
#include "corpus/output_set.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

constexpr float kLeastVisible = 0.8F;
constexpr size_t kSteadyExamples = 10;

std::string label_key(std::string_view label) {
  std::string key = lower_case(trimmed(label));
  std::erase_if(key, [](char c) { return c == ' ' || c == '-' || c == '_'; });
  return key;
}

std::set<std::string> label_keys(std::span<const std::string> labels, std::string_view usual) {
  std::set<std::string> keys;
  for (const std::string& label : labels) keys.insert(label_key(label));
  return keys.empty() ? std::set{label_key(usual)} : keys;
}

/// The tier of that name, or the only one that has it before a signer's.
const Tier* find_tier(const CorpusEntry& entry, const std::string& name) {
  const std::vector<const Tier*> found = tiers_called(entry.clip.tiers, name);
  return found.size() == 1 ? found[0] : nullptr;
}

void require_tier(std::span<const CorpusEntry> corpus, const std::string& name) {
  if (name.empty()) return;
  std::set<std::string> names;
  for (const CorpusEntry& entry : corpus) {
    if (find_tier(entry, name) != nullptr) return;
    for (const Tier& tier : entry.clip.tiers) names.insert(tier.id);
  }
  throw UsageError("no input has a tier '{}'{}", name,
                   suggestion(name, std::vector(names.begin(), names.end())));
}

/// The label of the annotation that a span overlaps most.
std::string position_in(const OverlapIndex& positions, TimeSpan span) {
  const std::vector<const Event*> found = positions.overlapping(span);
  if (found.empty()) return "(none)";
  return std::ranges::max(found, {}, [&](const Event* one) { return one->span.overlap(span); })
      ->value;
}

class LabelledWords {
 public:
  LabelledWords(const TrainProminenceOptions& options, std::span<const CorpusEntry> corpus)
      : options_(options),
        focal_(label_keys(options.focal, "focal")),
        non_focal_(label_keys(options.non_focal, "non-focal")) {
    require_tier(corpus, options.tier);
    require_tier(corpus, options.position_tier);
    for (const CorpusEntry& entry : corpus) {
      if (const Tier* tier = find_tier(entry, options.tier)) add(entry, *tier);
    }
    // A span's number says where it stands only in a recording of one sentence.
    if (options.position_tier.empty() && longest_ > ProminenceTraining::kMostPositions) {
      for (ProminenceExample& example : all) example.position = "all";
    }
  }

  /// Throws if there are too few to learn from.
  [[nodiscard]] std::vector<std::string> warnings() const {
    std::vector<std::string> notes;
    if (unseen_ > 0)
      notes.push_back(fmt::format("{} span(s) were left out, as the mouth is not seen", unseen_));
    if (!other_labels_.empty()) {
      notes.push_back(fmt::format(
          "labels that are neither kind were left out; name them with --focal or --non-focal{}",
          suggestion("", std::vector(other_labels_.begin(), other_labels_.end()))));
    }
    const auto focal =
        static_cast<size_t>(std::ranges::count(all, true, &ProminenceExample::focal));
    const size_t fewer = std::min(focal, all.size() - focal);
    if (fewer < ProminenceTraining::kLeastExamples) {
      notes.insert(notes.begin(),
                   fmt::format("tier '{}' has {} focal and {} non-focal spans, and {} of each are "
                               "needed",
                               options_.tier, focal, all.size() - focal,
                               ProminenceTraining::kLeastExamples));
      throw std::runtime_error(fmt::to_string(fmt::join(notes, "; ")));
    }
    if (fewer < kSteadyExamples)
      notes.push_back(
          fmt::format("with only {} spans of one kind, the gain is mostly noise", fewer));
    return notes;
  }

  std::vector<ProminenceExample> all;

 private:
  void add(const CorpusEntry& entry, const Tier& tier) {
    const Tier* named = find_tier(entry, options_.position_tier);
    const OverlapIndex positions(named != nullptr ? named->events : std::vector<Event>());
    longest_ = std::max(longest_, tier.events.size());
    for (size_t number = 0; const Event& event : tier.events) {
      ++number;
      const std::string key = label_key(event.value);
      if (!focal_.contains(key) && !non_focal_.contains(key)) {
        other_labels_.insert('\'' + event.value + '\'');
        continue;
      }
      ProminenceExample example{focal_.contains(key),
                                options_.position_tier.empty() ? std::to_string(number)
                                                               : position_in(positions, event.span),
                                event.span.duration()};
      const Moments moments = normalised_moments(event.span, LipMeans::kPoints);
      bool seen = event.span.duration() > 0;
      for (size_t signal = 0; signal < example.curves.size(); ++signal) {
        const Series& curve = example.curves[signal] =
            contour(entry.seen.timeline, entry.signals.signal(kProminenceSignals[signal]), moments);
        seen &= static_cast<float>(std::ranges::count_if(curve, is_known)) >=
                kLeastVisible * LipMeans::kPoints;
      }
      if (seen) all.push_back(std::move(example));
      else ++unseen_;
    }
  }

  const TrainProminenceOptions& options_;
  std::set<std::string> focal_;
  std::set<std::string> non_focal_;
  std::set<std::string> other_labels_;
  size_t unseen_ = 0;
  size_t longest_ = 0;
};

fs::path plot_file(const TrainProminenceOptions& options) {
  if (!options.plot.empty() || options.output.empty()) return options.plot;
  return fs::path(options.output).replace_extension(".svg");
}

}  // namespace

void TrainProminenceOptions::check() const {
  if (corpus.labels.empty()) throw UsageError("name at least one EAF, folder or table of labels");
  if (tier.empty())
    throw UsageError("name the tier with the focal and non-focal spans with --tier");
  for (const std::string& key : label_keys(focal, "focal")) {
    if (label_keys(non_focal, "non-focal").contains(key))
      throw UsageError("'{}' cannot be both focal and non-focal", key);
  }
  if (!plot.empty() && lower_case(utf8(plot.extension())) != ".svg")
    throw UsageError("--plot must name a file that ends in .svg");
  if (lower_case(utf8(output.extension())) == ".svg")
    throw UsageError("-o names the model, which is JSON; --plot names the SVG");
}

TrainProminenceSummary train_prominence(const TrainProminenceOptions& options,
                                        const Progress& progress) {
  options.check();
  const fs::path plot = plot_file(options);
  for (const fs::path& file : {options.output, plot}) {
    if (!file.empty()) OutputSet(file).require_writable(file);
  }
  const Analyser analyser(options.analysis);
  std::vector<CorpusEntry> corpus;
  with_threads(options.threads, [&] { corpus = load_corpus(options.corpus, analyser, progress); });
  const LabelledWords words(options, corpus);
  std::vector<std::string> warnings = words.warnings();
  TrainProminenceSummary summary{ProminenceTraining(words.all), std::move(warnings)};
  if (summary.training.positions.empty())
    summary.warnings.emplace_back("no position has both kinds of span, so none can be compared");

  if (!options.output.empty())
    write_output(summary.files.emplace_back(options.output), summary.training.model.text());
  if (!plot.empty()) {
    write_output(summary.files.emplace_back(plot),
                 prominence_chart(summary.training, analyser.annotators().signals()).svg());
  }
  return summary;
}

std::string TrainProminenceSummary::text() const {
  return prominence_text(training) + outcome_text(warnings, files);
}

std::string TrainProminenceSummary::json() const { return prominence_json(training); }

}  // namespace facetier
