#include "commands/agree/agree.h"

#include "commands/report_text.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/timeline/tier_names.h"
#include "formats/eaf/eaf_reader.h"

namespace facetier {
namespace {

constexpr JsonFormat kFormat{"facetier agreement", 1};
constexpr Milliseconds kMostFrames = 20'000'000;

struct Annotation {
  std::filesystem::path file;
  std::vector<Tier> tiers;
  Milliseconds origin = 0;

  explicit Annotation(const std::filesystem::path& eaf_file) : file(eaf_file) {
    const xml::Document eaf = load_eaf(file);
    tiers = read_tiers(eaf);
    if (const std::vector<MediaLink> media = read_media(eaf); !media.empty())
      origin = media[0].time_origin;
  }

  /// The tier of that name, or the only one that differs from it just by case or by a signer.
  [[nodiscard]] const Tier* find(const std::string& name) const {
    if (const auto exact = std::ranges::find(tiers, name, &Tier::id); exact != tiers.end())
      return &*exact;
    const auto alike = [wanted = lower_case(name)](const Tier& tier) {
      return is_called(lower_case(tier.id), wanted);
    };
    return std::ranges::count_if(tiers, alike) == 1 ? &*std::ranges::find_if(tiers, alike)
                                                    : nullptr;
  }

  [[nodiscard]] const Tier& require(const std::string& name) const {
    if (const Tier* tier = find(name)) return *tier;
    throw UsageError("{} {}", utf8(file), lacks_tier(tiers, name));
  }
};

std::vector<std::pair<const Tier*, const Tier*>> pair_tiers(const Annotation& first,
                                                            const Annotation& second,
                                                            const AgreeOptions& options) {
  std::vector<std::pair<const Tier*, const Tier*>> pairs;
  pairs.reserve(options.tiers.size());
  for (const auto& [one, other] : options.tiers)
    pairs.emplace_back(&first.require(one), &second.require(other));
  if (!pairs.empty()) return pairs;
  for (const Tier& tier : first.tiers) {
    const auto match = std::ranges::find_if(
        second.tiers, [&](const Tier& other) { return first.find(other.id) == &tier; });
    const Tier* partner = second.find(tier.id);
    if (partner == nullptr && match != second.tiers.end()) partner = &*match;
    if (partner != nullptr) pairs.emplace_back(&tier, partner);
  }
  if (pairs.empty()) {
    throw UsageError("{} and {} have no tier name in common; pair tiers with --tier A=B",
                     utf8(first.file), utf8(second.file));
  }
  return pairs;
}

}  // namespace

AgreeSummary agree(const AgreeOptions& options) {
  if (options.frame < 1) throw UsageError("--frame-ms must be at least 1");
  if (!(options.least_overlap >= 0 && options.least_overlap <= 1))
    throw UsageError("--min-overlap must lie between 0 and 1");
  const Annotation first(options.first);
  Annotation second(options.second);
  // The two may start at different points of the same recording.
  const Milliseconds shift = second.origin - first.origin;
  for (Tier& tier : second.tiers) {
    for (Event& event : tier.events) event.span = event.span.later(shift);
  }
  Milliseconds end = 0;
  for (const Annotation* annotation : {&first, &std::as_const(second)}) {
    for (const Tier& tier : annotation->tiers) {
      for (const Event& event : tier.events) end = std::max(end, event.span.end);
    }
  }

  AgreeSummary summary{options.range.value_or(TimeSpan{0, end}), options.frame, {}};
  if (summary.range.duration() / options.frame > kMostFrames) {
    throw UsageError(
        "that is more than the limit of {} frames; use a longer --frame-ms or a shorter --range",
        kMostFrames);
  }
  for (const auto& [one, other] : pair_tiers(first, second, options)) {
    summary.tiers.push_back({one->id, other->id, {}});
    summary.tiers.back().agreement.add(relabelled(*one, options.labels),
                                       relabelled(*other, options.labels),
                                       {summary.range, options.frame, options.least_overlap});
  }
  return summary;
}

std::string AgreeSummary::text() const {
  std::string text = fmt::format("From {} to {}, in frames of {} ms. A is the reference.\n",
                                 clock_time(range.start), clock_time(range.end), frame);
  for (const auto& [first, second, agreement] : tiers) {
    const auto& [frames, events] = agreement;
    text += fmt::format("\n{} (A) and {} (B)\n  frames: MCC {}, kappa {}\n", first, second,
                        score_text(frames.mcc()), score_text(frames.kappa()));
    text +=
        fmt::format("  events: precision {}, recall {}, F1 {} ({} in A, {} in B, {} matched)\n",
                    score_text(events.precision()), score_text(events.recall()),
                    score_text(events.f1()), events.in_reference, events.in_other, events.matched);
    if (events.matched > 0) {
      text += fmt::format("  mean boundary error: {:.0f} ms at the start, {:.0f} ms at the end\n",
                          events.mean_start_error(), events.mean_end_error());
    }
    text += confusion_text(frames, "A", "B");
  }
  return text;
}

std::string AgreeSummary::json() const {
  Json list = Json::array();
  for (const auto& [first, second, agreement] : tiers) {
    const auto& [frames, events] = agreement;
    list.push_back({{"a", first},
                    {"b", second},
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
  return kFormat.write(
      {{"start_ms", range.start}, {"end_ms", range.end}, {"frame_ms", frame}, {"tiers", list}});
}

}  // namespace facetier
