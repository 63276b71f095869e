#include "commands/agree/pairing.h"
#include "commands/command.h"
#include "commands/report_text.h"
#include "core/base/text.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

constexpr JsonFormat kFormat{"facetier agreement", 1};
constexpr Milliseconds kMostFrames = 20'000'000;

struct AgreeOptions {
  /// The reference.
  fs::path first;
  fs::path second;
  std::vector<std::pair<std::string, std::string>> tiers;
  /// Renames labels in both files; "" makes a label neutral.
  std::map<std::string, std::string> labels;
  /// With none, from 0 to the end of the last annotation in either file.
  std::optional<TimeSpan> range;
  Milliseconds frame = 40;
  double least_overlap = 0;
  bool as_json = false;
};

/// A tier as it is compared with another. A project's words count as facetier's labels where they
/// mean `unknown` or `hidden`, and where the other tier has them in facetier's words.
Tier comparable(const TierRef& tier, const TierRef& other, Milliseconds shift,
                const AgreeOptions& options) {
  const bool translate =
      !tier.meanings.empty() && !other.meanings.empty() && tier.meanings != other.meanings;
  Tier result{tier.id, events_of({&tier}, shift)};
  for (Event& event : result.events) {
    if (options.labels.contains(event.value)) continue;
    if (const auto theirs = other.meanings.find(event.value);
        event.meaning.empty() && theirs != other.meanings.end())
      event.meaning = theirs->second;
    if (translate || is_unseen(event.label())) event.value = event.label();
  }
  return relabelled(result, options.labels);
}

void describe(const TierPair& pair, const Agreement& agreement, std::string& text, Json& list) {
  const auto& [frames, events] = agreement;
  text += fmt::format("\n{} (A) and {} (B)\n  frames: MCC {}, kappa {}\n", pair.first->id,
                      pair.second->id, score_text(frames.mcc()), score_text(frames.kappa()));
  text +=
      fmt::format("  events: precision {}, recall {}, F1 {} ({} in A, {} in B, {} matched)\n",
                  score_text(events.precision()), score_text(events.recall()),
                  score_text(events.f1()), events.in_reference, events.in_other, events.matched);
  if (events.matched > 0) {
    text += fmt::format("  mean boundary error: {:.0f} ms at the start, {:.0f} ms at the end\n",
                        events.mean_start_error(), events.mean_end_error());
  }
  text += confusion_text(frames, "A", "B");
  list.push_back({{"a", pair.first->id},
                  {"b", pair.second->id},
                  {"mcc", frames.mcc()},
                  {"kappa", frames.kappa()},
                  {"precision", events.precision()},
                  {"recall", events.recall()},
                  {"f1", events.f1()},
                  {"events_a", events.in_reference},
                  {"events_b", events.in_other},
                  {"matched", events.matched},
                  {"start_error_ms", events.mean_start_error()},
                  {"end_error_ms", events.mean_end_error()},
                  {"confusion", confusion_json(frames)}});
}

Milliseconds end_of(const ComparedFile& side) {
  Milliseconds end = 0;
  for (const TierRef& tier : side.tiers) {
    for (const Event& event : tier.events) end = std::max(end, event.span.end);
  }
  return end;
}

Report agree(const AgreeOptions& options) {
  if (options.frame < 1) throw UsageError("--frame-ms must be at least 1");
  if (!(options.least_overlap >= 0 && options.least_overlap <= 1))
    throw UsageError("--min-overlap must lie between 0 and 1");
  const ComparedFile first(options.first);
  const ComparedFile second(options.second);
  std::vector<std::string> warnings;
  const std::vector<TierPair> pairs = pair_tiers(first, second, options.tiers, warnings);
  const TimeSpan range =
      options.range.value_or(TimeSpan{0, std::max(end_of(first), end_of(second) + pairs[0].shift)});
  if (range.duration() / options.frame > kMostFrames) {
    throw UsageError(
        "that is more than the limit of {} frames; use a longer --frame-ms or a shorter --range",
        kMostFrames);
  }
  Report report{fmt::format("From {} to {}, in frames of {} ms. A is the reference.\n",
                            clock_time(range.start), clock_time(range.end), options.frame)};
  Json list = Json::array();
  for (const TierPair& pair : pairs) {
    Agreement agreement;
    agreement.add(comparable(*pair.first, *pair.second, 0, options),
                  comparable(*pair.second, *pair.first, pair.shift, options),
                  {range, options.frame, options.least_overlap});
    describe(pair, agreement, report.text, list);
  }
  report.warn(warnings);
  report.details = kFormat.write({{"start_ms", range.start},
                                  {"end_ms", range.end},
                                  {"frame_ms", options.frame},
                                  {"tiers", list},
                                  {"warnings", warnings}});
  return options.as_json ? Report{.text = report.details, .details = report.details} : report;
}

}  // namespace

void add_agree_command(Command& root) {
  const auto options = std::make_shared<AgreeOptions>();
  Command& command =
      root.add("agree", "Measure the agreement of two annotations, by frame and by event");
  command.option("A", "EAF", &options->first, "The reference");
  command.option("B", "EAF", &options->second, "The annotation to compare with it");
  command.pairs("--tier", "A=B",
                "Compare this tier of A with that tier of B; by default, tiers are paired by name",
                [options](const auto& first, const auto& second) {
                  options->tiers.emplace_back(first, second);
                });
  command.pairs(
      "--label", "FROM=TO", "Rename a label in both files; with nothing after the =, it is neutral",
      [options](const auto& from, const auto& to) { options->labels[composed(from)] = to; });
  command.span("--range", options->range, "Compare only this stretch");
  command.option("--frame-ms", "MS", &options->frame, "The length of a frame");
  command.option("--min-overlap", "SHARE", &options->least_overlap,
                 "Events match only if they share this much of the longer one, from 0 to 1; by "
                 "default, any overlap");
  command.flag("--json", options->as_json, "Print JSON");
  command.run = [options](const Caller&) { return agree(*options); };
}

}  // namespace facetier
