#include "commands/review/review.h"

#include "commands/amplify/amplifying.h"
#include "commands/report_text.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/profile/profile_builder.h"
#include "corpus/eaf_view.h"
#include "corpus/one_video.h"
#include "preview/review_page.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

constexpr size_t kMostGains = 6;
/// The page's video is only ever looked at.
constexpr int kQuality = 22;

/// An EAF's tier takes the place of facetier's of the same name, since it may have been corrected.
/// An annotation that is still as facetier finds it keeps its confidence.
void merge_tier(std::vector<Tier>& tiers, Tier theirs) {
  const auto ours = std::ranges::find(tiers, theirs.id, &Tier::id);
  if (ours == tiers.end()) {
    // A template's unused tiers would push the curves out of sight.
    if (!theirs.events.empty()) tiers.push_back(std::move(theirs));
    return;
  }
  for (Event& event : theirs.events) {
    const Event* found = ours->at(event.span.start);
    if (found != nullptr && found->span == event.span && found->value == event.value)
      event.confidence = found->confidence;
  }
  *ours = std::move(theirs);
}

ReviewSummary write_review(const ReviewOptions& options, const JobContext& job) {
  const EafView eaf = is_eaf(options.input)
                          ? EafView::load_with_video(options.input, options.media_folder)
                          : EafView{options.input};
  const Analyser analyser(options.analysis);
  const Input input = video_input(eaf.recording, options.output, analyser.tracker());
  const fs::path page_file = with_suffix(input.output_base, ".review.html");
  const fs::path video_file = with_suffix(input.output_base, ".review.mp4");
  OutputSet outputs(input.output_base);
  for (const fs::path& file : {page_file, video_file}) outputs.require_writable(file);

  const std::optional<SignerProfile> saved =
      load_video_profile(options.profile, analyser.tracker());

  const auto [tracked, progress] = track_first(input, analyser.tracker(), job);
  const Track& track = *tracked.track;
  ReviewPage page{.title = utf8(options.input.filename()),
                  .video = utf8(video_file.filename()),
                  .time_origin = eaf.time_origin};
  std::vector<AmplifiedSigner> amplified;
  for (const Signer& signer : signers_named(input, track, options.signer, saved.has_value())) {
    const Observation seen = analyser.observe(track, signer.person);
    const SignerProfile profile = saved ? *saved : profile_of(seen);
    amplified.emplace_back(track, signer.person, seen, profile.lips);
    page.signers.push_back(
        {signer.name, seen.timeline,
         analyser.annotate({track, signer.person, seen, profile, analyser.state_models()},
                           input.file, {job.index, job.threads, progress})});
    for (const Tier& tier : page.signers.back().annotations.tiers)
      page.tiers.push_back({page.signers.back().qualified(tier.id), tier.events});
  }
  for (const Tier& tier : eaf.tiers) merge_tier(page.tiers, {eaf.with_place(tier), tier.events});
  page.curves = analyser.annotators().signals();
  std::erase_if(page.curves, [](const SignalInfo& signal) { return !signal.is_curve(); });
  page.panels =
      review_panels(track.info(), amplified.size(),
                    options.gains.empty() ? std::vector{kDefaultGain, 2.F, 3.F} : options.gains);

  claim_for(outputs, tracked.source);
  write_amplified_video(outputs.add(video_file), input.file, track, amplified,
                        {.panels = page.panels,
                         .sound = false,
                         .quality = kQuality,
                         .hurried = true,
                         .threads = job.threads},
                        progress);
  outputs.add(page_file).write(page.html());
  ReviewSummary summary{track.info().warnings, outputs.commit()};
  if (!tracked.reused) summary.files.insert(summary.files.begin(), tracked.file);
  return summary;
}

}  // namespace

void ReviewOptions::check() const {
  if (gains.size() > kMostGains) throw UsageError("--gain can be given up to {} times", kMostGains);
  for (const float gain : gains) check_gain("--gain", gain);
}

ReviewSummary review(const ReviewOptions& options, const Progress& progress) {
  options.check();
  ReviewSummary summary;
  run_job(options.threads, progress,
          [&](const JobContext& job) { summary = write_review(options, job); });
  return summary;
}

std::string ReviewSummary::text() const {
  return outcome_text(warnings, files) +
         "open the page in a browser, and keep the video beside it\n";
}

}  // namespace facetier
