#include <fmt/ranges.h>

#include "analysis/contours.h"
#include "analysis/overlaps.h"
#include "commands/train/command.h"
#include "commands/train/labelled_signers.h"
#include "commands/train/prominence_report.h"
#include "core/base/text.h"
#include "corpus/output_set.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

constexpr float kLeastVisible = 0.8F;
constexpr size_t kSteadyExamples = 10;

struct TrainProminenceOptions {
  CorpusOptions corpus;
  std::string tier;
  /// The labels of each kind, compared without case, spaces, hyphens or underscores. By default
  /// "focal" and "non-focal".
  std::vector<std::string> focal;
  std::vector<std::string> non_focal;
  /// The tier whose labels name the positions. Without it, a position is a span's number in its
  /// recording.
  std::string position_tier;
  /// None to save no model.
  std::filesystem::path output;
  /// An SVG; by default beside the model, with its name.
  std::filesystem::path plot;
  AnalysisOptions analysis;
  /// 0 for one on each core.
  int threads = 0;

  /// Throws a UsageError that explains what is wrong.
  void check() const;
};

std::string label_key(std::string_view label) {
  std::string key = folded(trimmed(label));
  std::erase_if(key, [](char c) { return c == ' ' || c == '-' || c == '_'; });
  return key;
}

std::set<std::string> label_keys(std::span<const std::string> labels, std::string_view usual) {
  std::set<std::string> keys;
  for (const std::string& label : labels) keys.insert(label_key(label));
  return keys.empty() ? std::set{label_key(usual)} : keys;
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
  LabelledWords(const TrainProminenceOptions& options, std::span<const LabelledSigner> corpus)
      : options_(options),
        focal_(label_keys(options.focal, "focal")),
        non_focal_(label_keys(options.non_focal, "non-focal")) {
    for (const LabelledSigner& entry : corpus) {
      if (entry.labels.contains(options.tier)) add(entry, entry.labels.at(options.tier));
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
  void add(const LabelledSigner& entry, const Labels& tier) {
    const auto named = entry.labels.find(options_.position_tier);
    const OverlapIndex positions(named != entry.labels.end() ? named->second.events
                                                             : std::vector<Event>());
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
        const Series& curve = example.curves[signal] = contour(
            entry.seen.timeline, entry.annotations.signal(kProminenceSignals[signal]), moments);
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

void TrainProminenceOptions::check() const {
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

Report train_prominence(const TrainProminenceOptions& options, const Progress& progress) {
  options.check();
  const fs::path plot = plot_file(options);
  require_writable(options.output, ProminenceModel::kFormatName);
  require_writable(plot);
  const Analyser analyser(options.analysis);
  LabelledCorpus corpus(options.corpus, analyser.settings());
  std::vector<std::string> names{options.tier};
  if (!options.position_tier.empty()) names.push_back(options.position_tier);
  for (const std::string& name : names) static_cast<void>(corpus.require(name));
  const LabelledWords words(options,
                            load_signers(corpus, names, analyser, Depth::kSignals, progress));
  std::ranges::move(words.warnings(), std::back_inserter(corpus.warnings));
  const ProminenceTraining training(words.all);
  if (training.positions.empty())
    corpus.warnings.emplace_back("no position has both kinds of span, so none can be compared");

  Report report{.text = prominence_text(training), .details = prominence_json(training)};
  if (!options.output.empty()) write_output(options.output, training.model.text());
  if (!plot.empty()) {
    write_output(plot, prominence_chart(training, analyser.annotators().signals()).svg());
    report.wrote({plot});
  }
  return trained(std::move(report), options.output, &corpus,
                 "amplify VIDEO --tier NAME --prominence");
}

}  // namespace

void add_train_prominence_command(Command& train) {
  const auto options = std::make_shared<TrainProminenceOptions>();
  Command& command =
      train.add("prominence", "Learn how focus changes the lips' movements through a word");
  command.option("labels", "INPUT", &options->corpus.labels,
                 "EAFs, folders of them, or tables of labels");
  command.option("--tier", "NAME", &options->tier, "The tier with focal and non-focal spans", true);
  command.option("-o,--output", "MODEL", &options->output, "Where to save the model");
  command.option("--focal", "TEXT", &options->focal, "A label of focal spans; by default focal");
  command.option("--non-focal", "TEXT", &options->non_focal,
                 "A label of non-focal spans; by default non-focal");
  command.option("--position", "TIER", &options->position_tier,
                 "The tier whose labels name the positions; by default the spans are numbered");
  command.option("--plot", "SVG", &options->plot, "Where to draw; by default beside the model");
  add_corpus_options(command, options->corpus);
  command.analysis(options->analysis);
  command.run_on_threads(options->threads, [options](const JobContext& job) {
    return train_prominence(*options, job.progress);
  });
}

}  // namespace facetier
