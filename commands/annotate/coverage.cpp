#include "commands/annotate/coverage.h"

#include "core/base/text.h"
#include "core/timeline/provenance.h"
#include "core/timeline/spans.h"
#include "corpus/saved_signals.h"
#include "formats/tables/signals_reader.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

std::vector<Event> unknown_outside(std::span<const Event> events, std::span<const TimeSpan> spans,
                                   Milliseconds duration) {
  return spliced(std::array{Event{{0, duration}, std::string(kUnknownLabel)}}, events, spans);
}

Timeline earlier(const Timeline& timeline, Milliseconds by) {
  std::vector<Milliseconds> times(timeline.size());
  for (size_t frame = 0; frame < times.size(); ++frame) times[frame] = timeline.start(frame) - by;
  std::vector<TimeSpan> gaps = timeline.gaps();
  for (TimeSpan& gap : gaps) gap = gap.later(-by);
  return Timeline(std::move(times), gaps);
}

/// The measures that are moments and not lengths of time, by the rule in docs/annotators.md.
std::set<std::string> moments_of(const Tier& tier) {
  constexpr Milliseconds kReach = 200;
  std::set<std::string> moments;
  std::set<std::string> others;
  for (const Event& event : tier.events) {
    for (const auto& [id, value] : event.measures) {
      if (!id.ends_with("_ms") || !std::isfinite(value)) continue;
      const bool near = value >= static_cast<double>(event.span.start - kReach) &&
                        value <= static_cast<double>(event.span.end + kReach);
      const bool is_length =
          id.find("duration") != std::string::npos || id.find("length") != std::string::npos;
      (near && !is_length ? moments : others).insert(id);
    }
  }
  std::erase_if(moments, [&](const std::string& id) { return others.contains(id); });
  return moments;
}

/// Calls `visit` for each stretch of frames outside the spans.
void for_frames_outside(const Timeline& timeline, std::span<const TimeSpan> spans, auto visit) {
  for (const TimeSpan rest : parts_outside({timeline.start(0), timeline.duration()}, spans))
    visit(timeline.frames(rest));
}

/// The signers of a run's tables, with facetier's own names for their tiers and labels.
std::map<std::string, SignerAnnotations> read_run(const Ledger& ledger) {
  const fs::path signals = with_suffix(ledger.base(), kSignalsEnding);
  const fs::path events = with_suffix(ledger.base(), kEventsEnding);
  std::map<std::string, SignerAnnotations> signers;
  for (const fs::path& table : {signals, events}) {
    if (!fs::exists(table) || !ledger.may_write(table)) return signers;
  }
  for (SignerAnnotations& signer : read_signals_table(signals, signals_in_table(signals)))
    signers[signer.name] = std::move(signer);
  auto rows = read_events_table(events);
  for (const SignalSource& source : ledger.run.signers) {
    for (const auto& [kind, name] : source.tiers) {
      Tier tier{kind, std::move(rows[{source.name, name}])};
      for (Event& event : tier.events) {
        const auto meaning = ledger.run.meanings.find(kind + ' ' + event.value);
        if (meaning != ledger.run.meanings.end()) event.value = meaning->second;
      }
      signers[source.name].annotations.tiers.push_back(std::move(tier));
    }
  }
  return signers;
}

void fill_in_time(SignerAnnotations& signer, const SignerAnnotations& before,
                  std::span<const TimeSpan> analysed) {
  for (Tier& tier : signer.annotations.tiers) {
    const auto old = std::ranges::find(before.annotations.tiers, tier.id, &Tier::id);
    if (old != before.annotations.tiers.end())
      tier.events = spliced(old->events, tier.events, analysed);
  }
  for_frames_outside(signer.timeline, analysed, [&](FrameRange frames) {
    for (const auto& [id, series] : before.annotations.signals) {
      Series& own =
          signer.annotations.signals.try_emplace(id, series.size(), kUnknown).first->second;
      std::ranges::copy(std::span(series).subspan(frames.begin, frames.size()),
                        std::span(own).subspan(frames.begin).begin());
    }
  });
}

/// Declares what only the earlier run had, as from a plugin that this one lacks.
void declare_carried(Annotated& all, std::span<const TierInfo> known) {
  for (const SignerAnnotations& signer : all.signers) {
    for (const auto& [id, series] : signer.annotations.signals) {
      if (std::ranges::count(all.signals, id, &SignalInfo::id) == 0) all.signals.push_back({id});
    }
    for (const Tier& tier : signer.annotations.tiers) {
      if (std::ranges::count(all.kinds, tier.id, &TierInfo::id) > 0) continue;
      const auto declared = std::ranges::find(known, tier.id, &TierInfo::id);
      TierInfo& kind =
          all.kinds.emplace_back(declared != known.end() ? *declared : TierInfo{tier.id});
      for (const Event& event : declared != known.end() ? std::vector<Event>() : tier.events) {
        if (std::ranges::count(kind.vocabulary(), event.value, &LabelInfo::value) == 0)
          kind.labels.push_back({event.value});
        for (const auto& [id, value] : event.measures) {
          if (std::ranges::count(kind.measures, id, &MeasureInfo::id) == 0)
            kind.measures.push_back({id});
        }
      }
    }
  }
}

}  // namespace

void require_coverage(const Bundle& bundle, std::span<const TimeSpan> wanted,
                      Milliseconds duration) {
  if (duration <= 0)
    throw FileError(bundle.file, "the media offset lies beyond the end of the video");
  if (parts_within({0, duration}, wanted).empty())
    throw FileError(bundle.file, "the time to annotate lies beyond the video's end at {}",
                    clock_time(duration));
}

SignerAnnotations in_bundle_time(const Signer& signer, std::span<const TimeSpan> wanted,
                                 Milliseconds duration) {
  const Milliseconds origin = signer.camera.origin;
  const Timeline& timeline = signer.seen.timeline;
  SignerAnnotations placed{signer.name, origin != 0 ? earlier(timeline, origin) : timeline,
                           signer.annotations};
  const TimeSpan filmed = TimeSpan{0, timeline.duration()}.later(-origin);
  const std::vector<TimeSpan> spans = parts_within(filmed.within({0, duration}), wanted);
  for (Tier& tier : placed.annotations.tiers) {
    const std::set<std::string> moments = origin != 0 ? moments_of(tier) : std::set<std::string>();
    for (Event& event : tier.events) {
      event.span = event.span.later(-origin);
      for (auto& [id, value] : event.measures)
        value -= moments.contains(id) ? static_cast<double>(origin) : 0;
    }
    tier.events = unknown_outside(tier.events, spans, duration);
  }
  for_frames_outside(placed.timeline, wanted, [&](FrameRange frames) {
    for (auto& [id, series] : placed.annotations.signals)
      std::ranges::fill(std::span(series).subspan(frames.begin, frames.size()), kUnknown);
  });
  return placed;
}

void carry_over(Annotated& all, const Bundle& bundle, const AnnotateOptions& options,
                std::span<const TierInfo> known) {
  if (!all.analysed && options.only.empty() && all.run.everyone) return;
  const bool in_place = options.in_place && bundle.has_eaf;
  const Ledger ledger(in_place ? Ledger(fs::path(bundle.file).replace_extension()).tables()
                               : bundle.output_base);
  if (ledger.run.signers.empty()) return;
  std::map<std::string, SignerAnnotations> earlier_run = read_run(ledger);
  std::vector<SignalSource>& sources = all.run.signers;
  for (SignalSource source : ledger.run.signers) {
    SignerAnnotations& before = earlier_run[source.name];
    if (before.timeline.size() == 0 || !why_stale(source, bundle).empty()) continue;
    auto own = std::ranges::lower_bound(sources, source.place, {}, &SignalSource::place);
    const auto index = own - sources.begin();
    const bool again = own != sources.end() && own->place == source.place;
    if (again && (own->video.fingerprint != source.video.fingerprint ||
                  all.signers[index].timeline.size() != before.timeline.size()))
      continue;
    if (!again) {
      const bool left_out = !bundle.signer.empty() ||
                            std::ranges::count(bundle.cameras, source.camera, &Camera::number) == 0;
      if (bundle.names.contains(source.place)) source.name = bundle.names.at(source.place);
      if (!left_out || std::ranges::count(sources, source.name, &SignalSource::name) > 0) continue;
      own = sources.insert(own, source);
      all.signers.insert(all.signers.begin() + index,
                         {source.name, before.timeline, {std::move(before.annotations.signals)}});
      all.duration = std::max(all.duration, before.timeline.duration());
    }
    SignerAnnotations& signer = all.signers[index];
    if (own->name == own->place) signer.name = own->name = source.name;
    if (again && all.analysed) fill_in_time(signer, before, *all.analysed);
    for (Tier& tier : before.annotations.tiers) {
      if (std::ranges::count(signer.annotations.tiers, tier.id, &Tier::id) > 0) continue;
      all.carried.emplace(source.place, tier.id);
      signer.annotations.tiers.push_back(std::move(tier));
    }
  }
  declare_carried(all, known);
  const auto rank = [&](const auto& tier) {
    return std::ranges::find(known, tier.id, &TierInfo::id);
  };
  std::ranges::stable_sort(all.kinds, {}, rank);
  for (SignerAnnotations& signer : all.signers) {
    std::ranges::stable_sort(signer.annotations.tiers, {}, rank);
    for (const SignalInfo& signal : all.signals)
      signer.annotations.signals.try_emplace(signal.id, signer.timeline.size(), kUnknown);
    const TimeSpan filmed{0, signer.timeline.duration()};
    for (Tier& tier : signer.annotations.tiers)
      tier.events = unknown_outside(tier.events, {&filmed, 1}, all.duration);
  }
}

}  // namespace facetier
