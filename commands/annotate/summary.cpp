#include "commands/annotate/summary.h"

#include <fmt/ranges.h>

#include "commands/annotate/advice.h"
#include "core/base/paths.h"
#include "core/face/streams.h"
#include "core/timeline/spans.h"
#include "corpus/analyse.h"

namespace facetier {
namespace {

float share_hidden(const Signer& signer) {
  if (!signer.track().info().layout.has(stream::kHandCover)) return kUnknown;
  const size_t frames = signer.seen.timeline.size();
  size_t hidden = 0;
  for (size_t frame = 0; frame < frames; ++frame) hidden += signer.seen.has_hand(frame) ? 1 : 0;
  return static_cast<float>(hidden) / static_cast<float>(frames);
}

Milliseconds total_of(std::span<const TimeSpan> spans) {
  Milliseconds total = 0;
  for (const TimeSpan span : spans) total += span.duration();
  return total;
}

SignerSummary summarise(const SignerAnnotations& signer, const Person& person,
                        std::span<const TimeSpan> judged) {
  SignerSummary summary{.name = signer.name,
                        .share_tracked = static_cast<double>(person.face_count) /
                                         static_cast<double>(signer.timeline.size()),
                        .face_size = person.box.side};
  for (const Tier& tier : signer.annotations.tiers) {
    size_t count = 0;
    Milliseconds hidden = 0;
    Milliseconds unseen = 0;
    for (const Event& event : tier.events) {
      if (event.value == kHiddenLabel) hidden += event.span.duration();
      if (is_unseen(event.value)) unseen += total_of(parts_within(event.span, judged));
      else ++count;
    }
    summary.events.emplace_back(tier.id, count);
    const auto whole = static_cast<double>(std::max<Milliseconds>(total_of(judged), 1));
    summary.known.emplace_back(tier.id, 1 - static_cast<double>(unseen) / whole);
    if (count == 0 && unseen >= total_of(judged)) summary.unknown_tiers.insert(tier.id);
    summary.hidden = std::max(summary.hidden, hidden);
  }
  return summary;
}

std::string describe_left_out(const Person& person, const TrackInfo& track) {
  const char* what = person.role == Role::kPicture    ? "a face that never moves, as on a poster"
                     : person.role == Role::kPasserBy ? "a face that is seen only in passing"
                                                      : "another signer";
  return fmt::format("{}, at x={:.0f} y={:.0f} from {} to {}", what, person.box.centre.x(),
                     person.box.centre.y(), clock_time(track.times[person.seen.begin]),
                     clock_time(track.times[person.seen.end - 1]));
}

}  // namespace

double SignerSummary::share_known() const {
  double sum = 0;
  for (const auto& [tier, share] : known) sum += share;
  return known.empty() ? 1 : sum / static_cast<double>(known.size());
}

void InputSummary::describe(std::span<const Signer> analysed,
                            std::span<const SignerAnnotations> written,
                            std::span<const TimeSpan> wanted) {
  for (size_t i = 0; i < analysed.size(); ++i) {
    const Signer& one = analysed[i];
    const TrackInfo& track = one.track().info();
    const Timeline& timeline = written[i].timeline;
    std::vector<TimeSpan> judged =
        parts_within({std::max<Milliseconds>(timeline.start(0), 0), timeline.duration()}, wanted);
    SignerSummary& signer = signers.emplace_back(summarise(written[i], one.person, judged));
    for (TimeSpan& span : judged) span = span.later(one.camera.origin);
    signer.advice = advice_for(one.seen, judged);
    signer.share_hidden = share_hidden(one);
    if (track.image_width == 0) signer.face_size = kUnknown;
    duration = std::max(duration, written[i].timeline.duration());
    for (const std::string& warning : one.annotations.warnings) {
      if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
    }
    if (i > 0 && analysed[i - 1].camera.number == one.camera.number) continue;
    frames += track.times.size();
    warnings.insert(warnings.end(), track.warnings.begin(), track.warnings.end());
    if (one.camera.one_of_several)
      notes.push_back(fmt::format("{} is from {}", one.name, utf8(one.camera.file)));
    for (const Person& person : track.people) {
      const auto is_them = [&](const Signer& other) {
        return other.camera.number == one.camera.number &&
               other.person.tracklets == person.tracklets;
      };
      if (std::ranges::none_of(analysed, is_them))
        left_out.push_back(describe_left_out(person, track));
    }
  }
}

std::vector<std::string> InputSummary::remarks(bool with_advice) const {
  std::vector<std::string> all = warnings;
  constexpr double kLittleKnown = 0.75;
  for (const SignerSummary& signer : signers) {
    if (!with_advice || signer.share_known() >= kLittleKnown || signer.advice.empty()) continue;
    all.push_back(fmt::format("only {:.0f}% of {}'s tiers is known: {}", 100 * signer.share_known(),
                              signer.name, signer.advice));
  }
  for (const std::string& face : left_out) all.push_back("left out: " + face);
  return all;
}

std::string InputSummary::text(bool with_signers) const {
  std::string text =
      fmt::format("{}: {} frames, {}, {} signer{}{}\n", utf8(input), frames, clock_time(duration),
                  signers.size(), signers.size() == 1 ? "" : "s",
                  up_to_date      ? " (up to date; tracks reused)"
                  : reused_tracks ? " (tracks reused)"
                                  : "");
  for (const SignerSummary& signer : std::span(signers).first(with_signers ? signers.size() : 0)) {
    text += fmt::format("  {}: tracked in {:.1f}% of frames", signer.name,
                        std::floor(1000 * signer.share_tracked) / 10);
    if (is_known(signer.face_size)) text += fmt::format(", face {:.0f} px", signer.face_size);
    if (signer.hidden > 0)
      text += fmt::format(", behind a hand for {:.1f} s", std::ceil(signer.hidden / 100.0) / 10);
    std::vector<std::string> counts;
    counts.reserve(signer.events.size());
    for (const auto& [tier, count] : signer.events)
      counts.push_back(fmt::format(
          "{} {}", tier, signer.unknown_tiers.contains(tier) ? "unknown" : std::to_string(count)));
    text += fmt::format("\n    annotations: {}\n", fmt::join(counts, ", "));
    if (!signer.advice.empty()) text += fmt::format("    {}\n", signer.advice);
  }
  for (const std::string& note : notes) text += fmt::format("  {}\n", note);
  return text;
}

}  // namespace facetier
