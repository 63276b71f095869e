#include "commands/annotate/summary.h"

#include <fmt/ranges.h>

#include "core/base/paths.h"

namespace facetier {
namespace {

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

void InputSummary::describe(const TrackInfo& track, std::span<const SignerAnnotations> annotated,
                            std::span<const Person> people, std::span<const float> shares_hidden) {
  frames += track.times.size();
  duration = std::max(duration, annotated.front().timeline.duration());
  warnings.insert(warnings.end(), track.warnings.begin(), track.warnings.end());
  for (size_t i = 0; i < annotated.size(); ++i) {
    SignerSummary& signer = signers.emplace_back(summarise(annotated[i], people[i]));
    signer.share_hidden = shares_hidden[i];
    if (track.image_width == 0) signer.face_size = kUnknown;
    for (const std::string& warning : annotated[i].annotations.warnings) {
      if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
    }
  }
  for (const Person& person : track.people) {
    if (std::ranges::count(people, person.tracklets, &Person::tracklets) == 0)
      left_out.push_back(describe_left_out(person, track));
  }
}

std::string InputSummary::text() const {
  std::string text =
      fmt::format("{}: {} frames, {}, {} signer{}{}\n", utf8(input), frames, clock_time(duration),
                  signers.size(), signers.size() == 1 ? "" : "s",
                  up_to_date      ? " (up to date; tracks reused)"
                  : reused_tracks ? " (tracks reused)"
                                  : "");
  for (const SignerSummary& signer : signers) {
    text += fmt::format("  {}: tracked in {:.1f}% of frames", signer.name,
                        std::floor(1000 * signer.share_tracked) / 10);
    if (is_known(signer.face_size)) text += fmt::format(", face {:.0f} px", signer.face_size);
    if (signer.hidden > 0)
      text +=
          fmt::format(", behind a hand for {:.1f} s", static_cast<double>(signer.hidden) / 1000);
    std::vector<std::string> counts;
    counts.reserve(signer.events.size());
    for (const auto& [tier, count] : signer.events)
      counts.push_back(fmt::format(
          "{} {}", tier, signer.unknown_tiers.contains(tier) ? "unknown" : std::to_string(count)));
    text += fmt::format("\n    annotations: {}\n", fmt::join(counts, ", "));
  }
  for (const std::string& face : left_out) text += fmt::format("  left out: {}\n", face);
  for (const std::string& tier : kept_tiers)
    text += fmt::format("  kept {}: someone corrected it, so it was not replaced\n", tier);
  for (const std::string& note : notes) text += fmt::format("  {}\n", note);
  for (const std::string& warning : warnings) text += fmt::format("  warning: {}\n", warning);
  if (up_to_date) return text;
  for (const std::filesystem::path& file : files) text += fmt::format("  wrote {}\n", utf8(file));
  return text;
}

}  // namespace facetier
