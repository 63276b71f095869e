#include "app/annotating/coverage.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "formats/eaf/eaf_reader.h"

namespace facetier {
namespace {

TimeSpan common(TimeSpan a, TimeSpan b) {
  return {std::max(a.start, b.start), std::min(a.end, b.end)};
}
TimeSpan earlier(TimeSpan span, Milliseconds by) { return {span.start - by, span.end - by}; }

std::vector<TimeSpan> clipped(std::vector<TimeSpan> spans, TimeSpan bounds) {
  for (TimeSpan& span : spans) span = common(span, bounds);
  std::erase_if(spans, [](TimeSpan span) { return span.duration() <= 0; });
  return spans;
}

std::vector<TimeSpan> spans_of(const Document& document, const std::string& name) {
  if (!document.has_eaf)
    throw FileError(document.file, "has no EAF with a tier '{}'; name one with --into", name);
  std::vector<std::string> names;
  for (const Tier& tier : read_tiers(load_eaf(document.file))) {
    names.push_back(tier.id);
    if (tier.id != name) continue;
    std::vector<TimeSpan> spans;
    for (const Event& event : tier.events) {
      if (spans.empty() || spans.back().end < event.span.start) spans.push_back(event.span);
      else spans.back().end = std::max(spans.back().end, event.span.end);
    }
    return spans;
  }
  throw FileError(document.file, "has no tier '{}'{}", name, suggestion(name, names));
}

Timeline earlier(const Timeline& timeline, Milliseconds by) {
  std::vector<Milliseconds> times(timeline.size());
  for (size_t frame = 0; frame < times.size(); ++frame) times[frame] = timeline.start(frame) - by;
  std::vector<TimeSpan> gaps = timeline.gaps();
  for (TimeSpan& gap : gaps) gap = earlier(gap, by);
  return Timeline(std::move(times), gaps);
}

void shift(Event& event, Milliseconds earlier_by) {
  event.span = earlier(event.span, earlier_by);
  for (auto& [id, value] : event.measures) {
    if (id == "onset_ms" || id == "peak_ms" || id == "offset_ms")
      value -= static_cast<double>(earlier_by);
  }
}

/// The events' parts within the spans, and `unknown` between the spans.
std::vector<Event> limited(const std::vector<Event>& events, const std::vector<TimeSpan>& spans,
                           Milliseconds duration) {
  std::vector<Event> kept;
  const auto add = [&](Event event, TimeSpan span) {
    if (span.duration() <= 0) return;
    if (!kept.empty() && kept.back().span.end == span.start && event.value == kUnknownLabel &&
        kept.back().value == kUnknownLabel) {
      kept.back().span.end = span.end;
    } else {
      kept.emplace_back(std::move(event)).span = span;
    }
  };
  const Event unknown{.value = std::string(kUnknownLabel)};
  Milliseconds done = 0;
  for (const TimeSpan span : spans) {
    add(unknown, {done, span.start});
    auto event =
        std::ranges::upper_bound(events, span.start, {}, [](const Event& e) { return e.span.end; });
    for (; event != events.end() && event->span.start < span.end; ++event)
      add(*event, common(event->span, span));
    done = span.end;
  }
  add(unknown, {done, duration});
  return kept;
}

}  // namespace

std::vector<TimeSpan> wanted_spans(const Document& document, std::optional<TimeSpan> range,
                                   const std::string& tier) {
  constexpr Milliseconds kFarthest = Milliseconds{1} << 50;
  const TimeSpan bounds = range.value_or(TimeSpan{-kFarthest, kFarthest});
  if (tier.empty()) return {bounds};
  std::vector<TimeSpan> spans = clipped(spans_of(document, tier), bounds);
  if (spans.empty())
    throw FileError(document.file, "its tier '{}' has no annotation{}", tier,
                    range ? " in the range" : "");
  return spans;
}

Coverage::Coverage(const Document& document, std::vector<TimeSpan> wanted, Milliseconds duration)
    : wanted_(std::move(wanted)), duration_(duration) {
  if (duration <= 0)
    throw FileError(document.file, "the media offset lies beyond the end of the video");
  if (clipped(wanted_, {0, duration}).empty())
    throw FileError(document.file, "the time to annotate lies beyond the video's end at {}",
                    clock_time(duration));
}

SignerAnnotations Coverage::place(SignerAnnotations signer, Milliseconds origin) const {
  const TimeSpan filmed = earlier(TimeSpan{0, signer.timeline.duration()}, origin);
  const std::vector<TimeSpan> spans = clipped(wanted_, common(filmed, {0, duration_}));
  for (Tier& tier : signer.annotations.tiers) {
    for (Event& event : tier.events) shift(event, origin);
    tier.events = limited(tier.events, spans, duration_);
  }
  if (origin != 0) signer.timeline = earlier(signer.timeline, origin);
  size_t done = 0;
  const auto forget_until = [&](size_t frame) {
    for (auto& [id, series] : signer.annotations.signals)
      std::fill_n(series.begin() + done, frame - done, kUnknown);
  };
  for (const TimeSpan span : wanted_) {
    const FrameRange frames = signer.timeline.frames(span);
    forget_until(frames.begin);
    done = frames.end;
  }
  forget_until(signer.timeline.size());
  return signer;
}

}  // namespace facetier
