#include "commands/annotate/summary.h"

#include <fmt/ranges.h>

#include "core/base/paths.h"
#include "core/face/channels.h"
#include "corpus/analyse.h"

namespace facetier {
namespace {

float share_hidden(const Signer& signer) {
  const auto& channels = signer.track().info().layout.channels;
  if (std::ranges::count(channels, channel::kHandCover) == 0) return kUnknown;
  const size_t frames = signer.seen.timeline.size();
  size_t hidden = 0;
  for (size_t frame = 0; frame < frames; ++frame) hidden += signer.seen.has_hand(frame) ? 1 : 0;
  return static_cast<float>(hidden) / static_cast<float>(frames);
}

SignerSummary summarise(const SignerAnnotations& signer, const Person& person) {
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
      if (is_unseen(event.value)) unseen += event.span.duration();
      else ++count;
    }
    summary.events.emplace_back(tier.id, count);
    if (count == 0 &&
        unseen >= signer.timeline.duration() - std::max<Milliseconds>(signer.timeline.start(0), 0))
      summary.unknown_tiers.insert(tier.id);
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

void InputSummary::describe(std::span<const Signer> analysed,
                            std::span<const SignerAnnotations> written) {
  for (size_t i = 0; i < analysed.size(); ++i) {
    const Signer& one = analysed[i];
    const TrackInfo& track = one.track().info();
    SignerSummary& signer = signers.emplace_back(summarise(written[i], one.person));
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

std::vector<std::string> InputSummary::remarks() const {
  std::vector<std::string> all = warnings;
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
  }
  for (const std::string& note : notes) text += fmt::format("  {}\n", note);
  return text;
}

}  // namespace facetier
