#include "analysis/prominence.h"
#include "commands/amplify/amplifying.h"
#include "commands/amplify/options.h"
#include "core/media/png.h"
#include "core/profile/lip_model.h"
#include "corpus/output_set.h"
#include "corpus/owners.h"
#include "preview/mode_sheet.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

constexpr int kCloseUpSide = 480;

/// A row for the scene or for each signer's close-up, with any original on the left.
std::vector<Panel> lay_out(const AmplifyOptions& options, const Track& track, size_t signers) {
  const bool prominence = !options.prominence.empty();
  const float gain = options.gain.value_or(prominence ? 1 : kDefaultGain);
  const Gains gains{options.shape_gain.value_or(gain), options.appearance_gain.value_or(gain),
                    prominence};
  std::vector<Panel> panels;
  for (size_t row = 0; row < (options.close_up ? signers : 1); ++row) {
    const cv::Rect square(0, static_cast<int>(row) * kCloseUpSide, kCloseUpSide, kCloseUpSide);
    Panel panel = options.close_up ? Panel{square, row, gains} : scene_panel(track, gains);
    if (options.side_by_side) {
      panels.push_back({panel.area, panel.close_up, std::nullopt});
      panel.area.x += panel.area.width;
    }
    panels.push_back(panel);
  }
  return panels;
}

class AmplifyRun {
 public:
  explicit AmplifyRun(const AmplifyOptions& options)
      : options_(options),
        analyser_(options.analysis),
        request_{Purpose::kShow, options.bundles, tracks_folder(),
                 analyser_.settings().participants},
        bundle_(resolve_one(options.video, request_)) {
    if (!options.prominence.empty()) prominence_ = ProminenceModel::load(options.prominence);
    if (!options.tier.empty()) choose_by_tier();
    if (bundle_.cameras.size() > 1 && !options.output.empty())
      throw FileError(bundle_.file, "links {} and {}; name one of them, or choose with --signer",
                      bundle_.cameras[0].name, bundle_.cameras[1].name);
    for (const Camera& camera : bundle_.cameras)
      Ledger(ledger_base(camera)).require_writable(file_for(camera));
    require_writable(options.modes);
  }

  Report run(const JobContext& job) {
    // Tracks that `annotate` left in its usual folder serve an output that goes elsewhere.
    const TrackStore store(
        analyser_.tracker(),
        {options_.tracks_folder.empty() ? fs::path(kDefaultOutput) : options_.tracks_folder});
    Showing showing(bundle_, analyser_, store, options_.profile, Depth::kProfile, job, report_);
    const auto cameras = by_camera(showing.signers);
    for (size_t i = 0; i < cameras.size(); ++i)
      write(cameras[i], showing.places, showing.job.step(i, cameras.size()));
    if (!options_.modes.empty()) {
      write_output(options_.modes, encode_png(mode_sheets_));
      report_.wrote({options_.modes});
    }
    return std::move(report_);
  }

 private:
  [[nodiscard]] fs::path tracks_folder() const {
    if (!options_.tracks_folder.empty()) return options_.tracks_folder;
    return options_.output.empty() ? fs::path(kDefaultOutput) : options_.output.parent_path();
  }

  [[nodiscard]] bool cuts() const {
    return options_.range || (!options_.tier.empty() && !prominence_);
  }

  [[nodiscard]] fs::path usual_file(const Camera& camera) const {
    return with_suffix(
        camera.output_base,
        fmt::format("{}{}", cuts() || options_.slow > 1 ? ".excerpt" : "", kAmplifiedEnding));
  }

  [[nodiscard]] fs::path file_for(const Camera& camera) const {
    return options_.output.empty() ? usual_file(camera) : options_.output;
  }

  /// Beside annotate's files it shares their ledger, so either command may replace it.
  [[nodiscard]] fs::path ledger_base(const Camera& camera) const {
    const fs::path file = file_for(camera).lexically_normal();
    return file == usual_file(camera) && !fs::exists(Ledger(file).file()) ? camera.output_base
                                                                          : file;
  }

  /// The annotations that were asked for, in a camera's time.
  [[nodiscard]] std::vector<TimeSpan> spans_of(const TierRefs& tiers, const Camera& camera) const {
    const std::span values(&options_.value, options_.value.empty() ? 0 : 1);
    std::vector<TimeSpan> spans = chosen_spans(events_of(tiers, camera.origin), values);
    std::erase_if(
        spans, [&](TimeSpan span) { return options_.range && options_.range->overlap(span) <= 0; });
    return spans;
  }

  /// Reads the tier, and keeps the cameras that show its owners.
  void choose_by_tier() {
    std::vector<fs::path> videos;
    videos.reserve(bundle_.cameras.size());
    for (const Camera& camera : bundle_.cameras) videos.push_back(camera.file);
    std::vector<fs::path> eafs{options_.eaf.empty() ? options_.video : options_.eaf};
    if (!is_eaf(eafs[0])) {
      eafs = {fs::path(options_.video).replace_extension(".eaf"),
              with_suffix(bundle_.cameras[0].output_base, ".eaf")};
      std::erase_if(eafs, [](const fs::path& eaf) { return !fs::exists(eaf); });
    }
    if (eafs.empty())
      throw FileError(options_.video, "has no EAF of its name beside it; name one with --eaf");
    for (const fs::path& eaf : eafs) {
      request_.options.into = eaf;
      if (eaf != options_.video) bundle_ = resolve(videos, request_).bundles.at(0);
      bundle_.require_sound();
      tiers_ = tiers_of(bundle_, analyser_.settings());
      if (!find_tiers(tiers_, options_.tier).empty()) break;
    }
    wanted_ = require_tiers(tiers_, options_.tier, bundle_.file);
    const std::string first = bundle_.cameras[0].name;
    std::erase_if(bundle_.cameras, [&](const Camera& camera) {
      return tiers_for(camera, bundle_, wanted_).empty();
    });
    if (bundle_.cameras.empty())
      throw FileError(bundle_.file, "its tier '{}' is of {}, who is not the signer to show in {}",
                      options_.tier, wanted_[0]->owner, first);
    const Bundle all = bundle_;
    std::erase_if(bundle_.cameras, [&](const Camera& camera) {
      return spans_of(tiers_for(camera, all, wanted_), camera).empty();
    });
    if (bundle_.cameras.empty())
      throw FileError(bundle_.file, "its tier '{}' has no such annotation to show", options_.tier);
  }

  void describe(std::span<const Signer> signers, std::span<const AmplifiedSigner> amplifiers) {
    bool any = false;
    for (size_t i = 0; i < signers.size(); ++i) {
      const MouthAmplifier& amplifier = amplifiers[i].amplifier;
      const LipModel* model = amplifier.model();
      const float share =
          mean(combine([](float one) { return one > 0 ? 1.F : 0.F; }, amplifier.strength()));
      any |= share > 0;
      report_.text +=
          fmt::format("{}: amplified in {:.1f}% of frames, with {} shape and {} appearance modes\n",
                      signers[i].name, std::floor(1000 * share) / 10,
                      model != nullptr ? model->shape.count() : 0,
                      model != nullptr && model->appearance ? model->appearance->count() : 0);
      if (model != nullptr && !options_.modes.empty()) mode_sheets_.push_back(draw_modes(*model));
    }
    if (!any)
      throw FileError(
          signers[0].camera.file,
          "has no mouth to amplify: it is covered, turned away or too small throughout");
  }

  std::map<std::string, TierRefs> share_out(const Camera& camera,
                                            const std::vector<std::string>& places) {
    std::vector<std::string> warnings;
    auto shares = Owners(bundle_, tiers_, places, bundle_.has_all_cameras())
                      .share_out(tiers_for(camera, bundle_, wanted_), warnings);
    report_.warn(warnings);
    return shares;
  }

  /// A picture of several signers shows a tier's owner, whoever that is. That of one may not.
  TierRefs tiers_to_cut(const Signer& first, const std::vector<std::string>& places) {
    const auto shown = [&](const std::string& place) { return first.camera.shows(place); };
    if (std::ranges::count_if(places, shown) > 1) return tiers_for(first.camera, bundle_, wanted_);
    return share_out(first.camera, {first.place})[first.place];
  }

  void stress(std::span<const Signer> signers, std::span<AmplifiedSigner> amplifiers,
              const std::vector<std::string>& places) {
    const Camera& camera = signers[0].camera;
    const Timeline& timeline = signers[0].seen.timeline;
    auto shares = share_out(camera, places);
    size_t stressed = 0;
    for (size_t i = 0; i < signers.size(); ++i) {
      std::vector<TimeSpan> spans = spans_of(shares[signers[i].place], camera);
      std::erase_if(spans, [&](TimeSpan span) { return timeline.frames(span).size() == 0; });
      stressed += spans.size();
      report_.text += fmt::format("{}: {} span(s) in focus\n", signers[i].name, spans.size());
      auto [opening, width] = prominence_->gains(timeline, spans);
      amplifiers[i].amplifier.set_prominence(std::move(opening), std::move(width));
    }
    if (stressed == 0)
      throw FileError(camera.file, "has no frame of that signer in a span of '{}'", options_.tier);
  }

  void write(std::span<const Signer> signers, const std::vector<std::string>& places,
             const JobContext& job) {
    const Camera& camera = signers[0].camera;
    const Timeline& timeline = signers[0].seen.timeline;
    AmplifiedVideoOptions video{.panels = lay_out(options_, signers[0].track(), signers.size()),
                                .slow = options_.slow,
                                .quality = options_.quality,
                                .threads = job.threads};
    if (cuts()) {
      const std::vector<TimeSpan> spans = options_.tier.empty() || prominence_
                                              ? std::vector{*options_.range}
                                              : spans_of(tiers_to_cut(signers[0], places), camera);
      if (video.excerpt.emplace(timeline, spans).empty())
        throw FileError(camera.file, "has no frame in the time that was chosen; it ends at {}",
                        clock_time(timeline.duration()));
    }
    std::vector<AmplifiedSigner> amplifiers = amplified(signers);
    describe(signers, amplifiers);
    if (prominence_) stress(signers, amplifiers, places);

    OutputSet outputs(ledger_base(camera));
    if (outputs.ledger().base() == camera.output_base)
      claim(outputs.ledger(), bundle_, Purpose::kShow, signers[0].tracked.source);
    write_amplified_video(outputs.add(file_for(camera)), camera.file, signers[0].track(),
                          amplifiers, video, job.progress);
    report_.wrote(outputs.commit().written);
  }

  const AmplifyOptions& options_;
  Analyser analyser_;
  BundleRequest request_;
  Bundle bundle_;
  std::vector<TierRef> tiers_;
  TierRefs wanted_;
  std::optional<ProminenceModel> prominence_;
  cv::Mat3b mode_sheets_;
  Report report_;
};

}  // namespace

Report amplify(const AmplifyOptions& options, const JobContext& job) {
  return AmplifyRun(options).run(job);
}

}  // namespace facetier
