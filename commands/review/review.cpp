#include "commands/amplify/amplifying.h"
#include "commands/command.h"
#include "core/base/text.h"
#include "corpus/output_set.h"
#include "corpus/owners.h"
#include "corpus/resolver.h"
#include "corpus/saved_signals.h"
#include "formats/eaf/eaf_reader.h"
#include "preview/review_page.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

constexpr size_t kMostGains = 6;
/// The page's video is only ever looked at.
constexpr int kQuality = 22;
constexpr std::string_view kPageEnding = ".review.html";
constexpr std::string_view kVideoEnding = ".review.mp4";

struct ReviewOptions {
  /// A video, or an EAF that links some.
  fs::path input;
  fs::path output = kDefaultOutput;
  BundleOptions bundles;
  AnalysisOptions analysis;
  std::vector<float> gains;
  fs::path profile;
  int threads = 0;
};

class ReviewRun {
 public:
  explicit ReviewRun(const ReviewOptions& options)
      : options_(options),
        analyser_(options.analysis),
        bundle_(resolve_one(options.input, {Purpose::kShow, options.bundles, options.output,
                                            analyser_.settings().participants})),
        shows_last_run_(bundle_.last_run && options.profile.empty() &&
                        (options.analysis.is_standard() ||
                         bundle_.last_run->run.settings == analyser_.settings_fingerprint())),
        tiers_(tiers_of(bundle_, analyser_.settings())) {
    for (const Camera& camera : bundle_.cameras) {
      for (const std::string_view ending : {kPageEnding, kVideoEnding})
        Ledger(camera.output_base).require_writable(with_suffix(camera.output_base, ending));
    }
    if (shows_last_run_) add_tiers_of_last_run();
  }

  Report run(const JobContext& job) {
    Showing showing(bundle_, analyser_, TrackStore(analyser_.tracker(), {}), options_.profile,
                    Depth::kTiers, job, report_);
    if (shows_last_run_) take_saved_curves(showing.signers);
    const auto cameras = by_camera(showing.signers);
    for (size_t i = 0; i < cameras.size(); ++i)
      write(cameras[i], showing.job.step(i, cameras.size()));
    report_.closing += "open the page in a browser, and keep the video beside it\n";
    return std::move(report_);
  }

 private:
  /// They may rest on a profile that was pooled over a corpus, which one recording cannot give.
  void add_tiers_of_last_run() {
    const fs::path copy = with_suffix(bundle_.last_run->base(), ".eaf");
    if (!fs::exists(copy) || fs::equivalent(copy, bundle_.file)) return;
    for (TierRef& tier : read_tier_refs(load_eaf(copy))) {
      const auto is_same = [&](const TierRef& own) {
        return own.is_facetiers() && own.kind == tier.kind && own.place == tier.place;
      };
      if (!tier.source.empty() && std::ranges::none_of(tiers_, is_same))
        tiers_.push_back(std::move(tier));
    }
  }

  void take_saved_curves(std::span<Signer> signers) const {
    SavedSignals saved;
    try {
      saved = SavedSignals::read(bundle_, curve_signals(analyser_.annotators().signals()));
    } catch (const FileError&) {
      // The curves that were just made then stay.
      return;
    }
    for (Signer& signer : signers) {
      const auto place = std::ranges::find(saved.places, signer.place);
      if (place == saved.places.end() || bundle_.last_run->run.signers.empty()) continue;
      for (const auto& [id, before] :
           saved.signers[place - saved.places.begin()].annotations.signals) {
        Series& series = signer.annotations.signals[id];
        if (before.size() == series.size())
          series = combine([](float old, float now) { return is_known(old) ? old : now; }, before,
                           series);
      }
    }
  }

  /// The file's tiers that take the place of one that was just made, since they may have been
  /// corrected or pooled.
  void add_tier(const Signer& signer, const Tier& made, TierRefs& others, ReviewPage& page) {
    const Settings& settings = analyser_.settings();
    const std::string name = settings.tier_name(made.id, signer.name);
    const size_t count = page.tiers.size();
    std::erase_if(others, [&](const TierRef* tier) {
      if (tier->id != name &&
          !(tier->is_facetiers() && tier->kind == made.id && tier->place == signer.place))
        return false;
      if (!tier->source.empty() && (tier->source != signer.tracked.source.fingerprint ||
                                    tier->source_origin != signer.camera.origin)) {
        report_.warn(
            {"the EAF's machine tiers are not of this video at this offset; those that "
             "nobody has corrected were made anew"});
        if (tier->origin == TierRef::Origin::kMachine) return true;
      }
      // Before version 2 of its record, an EAF kept no confidences.
      page.tiers.push_back({tier->id, events_of({tier}, signer.camera.origin)});
      for (Event& event : page.tiers.back().events) {
        const Event* same = made.at(event.span.start);
        if (tier->source.empty() && same != nullptr && same->span == event.span &&
            same->value == event.label())
          event.confidence = same->confidence;
      }
      return true;
    });
    if (page.tiers.size() > count) return;
    for (Event& event : page.tiers.emplace_back(Tier{name, made.events}).events)
      settings.rename(made.id, event);
  }

  void write(std::span<const Signer> signers, const JobContext& job) {
    const Camera& camera = signers[0].camera;
    const Track& track = signers[0].track();
    ReviewPage page{
        .title = utf8(options_.input.filename()),
        .video = utf8(with_suffix(camera.output_base.filename(), kVideoEnding)),
        .panels = review_panels(
            track.info(), signers.size(),
            options_.gains.empty() ? std::vector{kDefaultGain, 2.F, 3.F} : options_.gains),
        .curves = analyser_.annotators().signals(),
        .time_origin = camera.origin};
    std::erase_if(page.curves, std::not_fn(&SignalInfo::is_curve));
    TierRefs others;
    for (const TierRef& tier : tiers_) {
      if (tier.place.empty() || !tiers_for(camera, bundle_, {&tier}).empty())
        others.push_back(&tier);
    }
    for (const Signer& signer : signers) {
      page.signers.push_back({signer.name, signer.seen.timeline, {signer.annotations.signals}});
      for (const Tier& made : signer.annotations.tiers) add_tier(signer, made, others, page);
    }
    // A template's unused tiers would push the curves out of sight.
    for (const TierRef* tier : others) {
      if (!tier->events.empty()) page.tiers.push_back({tier->id, events_of({tier}, camera.origin)});
    }

    OutputSet outputs(camera.output_base);
    claim(outputs.ledger(), bundle_, Purpose::kShow, signers[0].tracked.source);
    write_amplified_video(outputs.add_ending(kVideoEnding), camera.file, track, amplified(signers),
                          {.panels = page.panels,
                           .sound = false,
                           .quality = kQuality,
                           .hurried = true,
                           .threads = job.threads},
                          job.progress);
    outputs.add_ending(kPageEnding).write(page.html());
    report_.wrote(outputs.commit().written);
  }

  const ReviewOptions& options_;
  Analyser analyser_;
  Bundle bundle_;
  bool shows_last_run_;
  std::vector<TierRef> tiers_;
  Report report_;
};

}  // namespace

void add_review_command(Command& root) {
  const auto options = std::make_shared<ReviewOptions>();
  Command& command = root.add(
      "review", "Write an offline page with original and amplified playback over the tiers");
  command.option("input", "INPUT", &options->input, "A video, or an EAF that links some");
  command.option("-o,--output", "DIR", &options->output, "The folder for the page and its video");
  command.option("--gain", "G", &options->gains,
                 "A gain to offer, any number of times; by default 1.5, 2 and 3");
  command.option("--profile", "FILE", &options->profile, "Use a saved profile and its lip model");
  command.signers(options->bundles);
  command.videos(options->bundles);
  command.analysis(options->analysis);
  command.run_on_threads(options->threads, [options](const JobContext& job) {
    if (options->gains.size() > kMostGains)
      throw UsageError("--gain can be given up to {} times", kMostGains);
    for (const float gain : options->gains) check_gain("--gain", gain);
    return ReviewRun(*options).run(job);
  });
}

}  // namespace facetier
