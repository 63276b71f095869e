#include "commands/annotate/coverage.h"

#include "core/base/error.h"

namespace facetier {
namespace {

std::vector<TimeSpan> clipped(std::vector<TimeSpan> spans, TimeSpan bounds) {
  for (TimeSpan& span : spans) span = span.within(bounds);
  std::erase_if(spans, [](TimeSpan span) { return span.duration() <= 0; });
  return spans;
}

Timeline earlier(const Timeline& timeline, Milliseconds by) {
  std::vector<Milliseconds> times(timeline.size());
  for (size_t frame = 0; frame < times.size(); ++frame) times[frame] = timeline.start(frame) - by;
  std::vector<TimeSpan> gaps = timeline.gaps();
  for (TimeSpan& gap : gaps) gap = gap.later(-by);
  return Timeline(std::move(times), gaps);
}

void shift(Event& event, Milliseconds earlier_by) {
  event.span = event.span.later(-earlier_by);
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
      add(*event, event->span.within(span));
    done = span.end;
  }
  add(unknown, {done, duration});
  return kept;
}

}  // namespace

Coverage::Coverage(const Document& document, std::vector<TimeSpan> wanted, Milliseconds duration)
    : wanted_(std::move(wanted)), duration_(duration) {
  if (duration <= 0)
    throw FileError(document.file, "the media offset lies beyond the end of the video");
  if (clipped(wanted_, {0, duration}).empty())
    throw FileError(document.file, "the time to annotate lies beyond the video's end at {}",
                    clock_time(duration));
}

SignerAnnotations Coverage::place(SignerAnnotations signer, Milliseconds origin) const {
  const TimeSpan filmed = TimeSpan{0, signer.timeline.duration()}.later(-origin);
  const std::vector<TimeSpan> spans = clipped(wanted_, filmed.within({0, duration_}));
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
