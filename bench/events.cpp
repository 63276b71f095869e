// The tiers that are made by rules: blinks, head movements and mouth action.

#include <fmt/format.h>

#include "analysis/agreement.h"
#include "bench/bench.h"
#include "formats/tables/table_reader.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

using Spans = std::map<fs::path, std::vector<Event>>;

/// By clip. Without times, a label covers its whole clip.
Spans read_labels(const fs::path& file, std::string_view clip_ending = "") {
  Spans spans;
  for (TableReader table(file, {"clip", "label"}); table.next_row();) {
    const auto time = [&](const char* name, double otherwise) {
      const auto column = table.find_column(name);
      return std::llround(column ? table.number(*column) : otherwise);
    };
    spans[with_suffix(table.path(table.column("clip")), clip_ending)].push_back(
        {{time("start_ms", 0), time("end_ms", 1e9)}, table.text(table.column("label"))});
  }
  return spans;
}

bool has_event(const Tier& tier, std::string_view value, TimeSpan span) {
  return std::ranges::any_of(
      tier.events, [&](const Event& e) { return e.value == value && e.span.overlap(span) > 0; });
}

/// For each label, how many of its spans hold a head movement, and how many it has.
std::map<std::string, std::pair<size_t, size_t>> count_holding(
    const Spans& labels, const std::map<fs::path, SignerAnnotations>& results,
    std::string_view movement) {
  std::map<std::string, std::pair<size_t, size_t>> counts;
  for (const auto& [clip, spans] : labels) {
    for (const Event& label : spans) {
      counts[label.value].first +=
          has_event(results.at(clip).annotations.tier("head_move"), movement, label.span) ? 1 : 0;
      ++counts[label.value].second;
    }
  }
  fmt::print("  {} in", movement);
  for (const auto& [label, count] : counts)
    fmt::print("  {} {}/{}", label, count.first, count.second);
  fmt::print("\n");
  return counts;
}

}  // namespace

void report_blinks(const Bench& bench) {
  const auto results = bench.annotate({bench.data / "zju-blink"});
  EventAgreement agreement;
  for (auto& [clip, spans] : read_labels(bench.data / "zju-blink/labels.csv")) {
    const TimeSpan labelled = std::ranges::find(spans, "labelled", &Event::value)->span;
    std::erase_if(spans, [](const Event& event) { return event.value != "blink"; });
    std::vector<Event> found;
    for (const Event& event : results.at(clip).annotations.tier("eyes").events) {
      if ((event.value == "blink" || event.value == "closed") && event.span.overlap(labelled) > 0)
        found.push_back({event.span, "blink"});
    }
    agreement.add(spans, found);
  }
  fmt::print("zju-blink: {} labelled, {} found, {} matched\n", agreement.in_reference,
             agreement.in_other, agreement.matched);
  figure("F1", agreement.f1());
}

void report_head_movements(const Bench& bench) {
  const Spans classes = read_labels(bench.data / "buhmap/labels.csv", ".gz");
  const auto clips = bench.annotate({bench.data / "buhmap"});
  const auto report = [&](const char* movement, const std::vector<std::string>& wanted) {
    EventAgreement by_clip;
    for (const auto& [label, count] : count_holding(classes, clips, movement)) {
      by_clip.in_other += count.first;
      if (std::ranges::count(wanted, label) == 0) continue;
      by_clip.matched += count.first;
      by_clip.in_reference += count.second;
    }
    figure(fmt::format("head_move {} F1 on buhmap", movement), by_clip.f1());
  };
  report("shake", {"head-lr"});
  report("nodding", {"head-ud", "happy-ud"});
  report("thrust", {"head-fwd"});

  auto shakes = count_holding(read_labels(bench.data / "lse/labels.csv", ".gz"),
                              bench.annotate({bench.data / "lse"}), "shake");
  for (const char* label : {"negation", "polar-question"}) {
    figure(fmt::format("head_move shake in lse {}", label),
           1.0 * shakes[label].first / shakes[label].second);
  }
}

void report_mouthing(const Bench& bench) {
  Confusion clips;
  for (const auto& [clip, result] : bench.annotate({bench.data / "signing/gsl-mouthing"})) {
    const bool moving = has_event(result.annotations.tier("mouth_action"), "moving",
                                  {0, result.timeline.duration()});
    clips.add(utf8(clip.stem()).ends_with("_m") ? "moving" : "", moving ? "moving" : "");
  }
  figure("mouth_action MCC", clips.mcc());
}

}  // namespace facetier
