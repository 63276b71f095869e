// The tiers that are made by rules: blinks and mouth action.

#include <fmt/format.h>

#include "analysis/agreement.h"
#include "bench/bench.h"
#include "commands/train/movements.h"

namespace facetier {
namespace {

bool has_event(const Tier& tier, std::string_view value, TimeSpan span) {
  return std::ranges::any_of(
      tier.events, [&](const Event& e) { return e.value == value && e.span.overlap(span) > 0; });
}

}  // namespace

void report_blinks(const Bench& bench) {
  const auto results = bench.annotate({bench.data / "zju-blink"});
  EventAgreement agreement;
  for (auto& [clip, spans] : read_clip_labels(bench.data / "zju-blink/labels.csv")) {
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
