#include "commands/amplify/amplify.h"

#include "analysis/prominence.h"
#include "commands/amplify/amplifying.h"
#include "commands/amplify/chosen_spans.h"
#include "commands/report_text.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/media/png.h"
#include "core/profile/lip_model.h"
#include "corpus/eaf_view.h"
#include "corpus/one_video.h"
#include "preview/mode_sheet.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

constexpr int kCloseUpSide = 480;

/// Tracks that `annotate` left in its usual folder serve an output that goes elsewhere.
Input find_input(const AmplifyOptions& options) {
  const Tracker tracker;
  if (!options.tracks_folder.empty())
    return video_input(options.video, options.tracks_folder, tracker);
  Input usual = video_input(options.video, kDefaultOutput, tracker);
  if (options.output.empty() || has_current_tracks(usual, tracker)) return usual;
  return video_input(options.video, options.output.parent_path(), tracker);
}

/// Takes an EAF for its video, and a folder for the output's place, as the other commands do.
AmplifyOptions resolved(AmplifyOptions options) {
  if (is_eaf(options.video)) {
    if (options.eaf.empty() && !options.tier.empty()) options.eaf = options.video;
    options.video = EafView::load_with_video(options.video, {}).recording;
  }
  if (std::error_code ignored;
      !options.output.empty() && options.tracks_folder.empty() &&
      (fs::is_directory(options.output, ignored) || !options.output.has_extension()))
    options.tracks_folder = std::exchange(options.output, {});
  return options;
}

std::vector<ChosenSpan> tier_spans(const AmplifyOptions& options, const Input& input) {
  if (options.tier.empty()) return {};
  std::vector<fs::path> eafs{options.eaf};
  if (options.eaf.empty()) {
    eafs = {fs::path(options.video).replace_extension(".eaf"),
            with_suffix(input.output_base, ".eaf")};
    std::erase_if(eafs, [](const fs::path& eaf) { return !fs::exists(eaf); });
  }
  if (eafs.empty())
    throw FileError(options.video, "has no EAF of its name beside it; name one with --eaf");
  return choose_spans(eafs, options.video, {options.tier, options.value, options.range});
}

/// The stretches to keep; none for the whole video.
std::optional<std::vector<TimeSpan>> kept_spans(const AmplifyOptions& options,
                                                std::span<const ChosenSpan> chosen) {
  if (options.tier.empty() || !options.prominence.empty())
    return options.range ? std::optional(std::vector{*options.range}) : std::nullopt;
  std::vector<TimeSpan> spans(chosen.size());
  std::ranges::transform(chosen, spans.begin(), &ChosenSpan::span);
  return spans;
}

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
        input_(find_input(options)),
        chosen_(tier_spans(options, input_)),
        spans_(kept_spans(options, chosen_)),
        saved_(load_video_profile(options.profile, Tracker())),
        file_(options.output.empty()
                  ? with_suffix(input_.output_base,
                                fmt::format("{}{}", spans_ || options.slow > 1 ? ".excerpt" : "",
                                            kAmplifiedEnding))
                  : options.output),
        // Beside annotate's files it shares their ledger, so either command may replace it.
        outputs_(beside_tracks() ? input_.output_base : file_) {
    if (!options.prominence.empty()) prominence_ = ProminenceModel::load(options.prominence);
    outputs_.require_writable(file_);
    if (!options.modes.empty()) OutputSet(options.modes).require_writable(options.modes);
  }

  AmplifySummary run(const JobContext& job) {
    const auto [tracked, progress] = track_first(input_, Tracker(), job);
    const Track& track = *tracked.track;
    AmplifiedVideoOptions video{
        .slow = options_.slow, .quality = options_.quality, .threads = job.threads};
    if (spans_) {
      const Timeline timeline(track.info().times, track.info().unread);
      if (video.excerpt.emplace(timeline, *spans_).empty()) {
        throw FileError(input_.file, "has no frame in the time that was chosen; it ends at {}",
                        clock_time(timeline.duration()));
      }
    }
    prepare_signers(track);
    if (prominence_) stress_spans(track);
    video.panels = lay_out(options_, track, signers_.size());

    claim_for(outputs_, tracked.source);
    write_amplified_video(outputs_.add(file_), input_.file, track, signers_, video, progress);
    summary_.files = outputs_.commit();
    if (!options_.modes.empty()) {
      write_output(options_.modes, encode_png(mode_sheets_));
      summary_.files.push_back(options_.modes);
    }
    if (!tracked.reused) summary_.files.push_back(tracked.file);
    summary_.warnings = track.info().warnings;
    return std::move(summary_);
  }

 private:
  [[nodiscard]] bool beside_tracks() const {
    return file_.lexically_normal() == with_suffix(input_.output_base, kAmplifiedEnding);
  }

  void prepare_signers(const Track& track) {
    for (const Signer& signer : signers_named(input_, track, options_.signer, saved_.has_value())) {
      const MouthAmplifier& amplifier =
          signers_.emplace_back(amplified_signer(track, signer.person, saved_)).amplifier;
      const LipModel* model = amplifier.model();
      AmplifySummary::SignerPart& part = summary_.signers.emplace_back();
      part.name = signer.name;
      if (model == nullptr) continue;
      part.share_amplified =
          mean(combine([](float share) { return share > 0 ? 1.F : 0.F; }, amplifier.strength()));
      part.shape_modes = model->shape.count();
      part.appearance_modes = model->appearance ? model->appearance->count() : 0;
      if (!options_.modes.empty()) mode_sheets_.push_back(draw_modes(*model));
    }
    if (std::ranges::all_of(summary_.signers,
                            [](const auto& part) { return part.share_amplified == 0; })) {
      throw FileError(
          input_.file,
          "has no mouth to amplify: it is covered, turned away or too small throughout");
    }
  }

  /// A tier that is named for none of those present must be the only one, for the only signer.
  void require_owners(const std::set<std::string>& present) const {
    const auto stray = std::ranges::find_if(
        chosen_, [&](const ChosenSpan& one) { return !present.contains(one.signer); });
    if (stray == chosen_.end()) return;
    if (std::cmp_less(std::ranges::count(chosen_, stray->signer, &ChosenSpan::signer),
                      chosen_.size()))
      throw UsageError("several people have a tier '{0}'; name one, such as {0}@{1}", options_.tier,
                       stray->signer);
    if (signers_.size() > 1) {
      throw FileError(input_.file, "shows {} signers; say whose the tier '{}' is with --signer",
                      signers_.size(), options_.tier);
    }
  }

  /// A tier that is named for a signer is that signer's alone.
  void stress_spans(const Track& track) {
    const Timeline timeline(track.info().times, track.info().unread);
    std::set<std::string> present;
    for (const Signer& signer : signers_of(track.info())) present.insert(signer.name);
    require_owners(present);
    size_t stressed = 0;
    for (size_t i = 0; i < signers_.size(); ++i) {
      std::vector<TimeSpan> spans;
      for (const auto& [span, signer] : chosen_) {
        if ((signer == summary_.signers[i].name || !present.contains(signer)) &&
            timeline.frames(span).size() > 0)
          spans.push_back(span);
      }
      stressed += summary_.signers[i].stressed_spans.emplace(spans.size());
      auto [opening, width] = prominence_->gains(timeline, spans);
      signers_[i].amplifier.set_prominence(std::move(opening), std::move(width));
    }
    if (stressed == 0)
      throw FileError(input_.file, "has no frame of that signer in a span of '{}'", options_.tier);
  }

  const AmplifyOptions& options_;
  Input input_;
  std::vector<ChosenSpan> chosen_;
  std::optional<ProminenceModel> prominence_;
  std::optional<std::vector<TimeSpan>> spans_;
  std::optional<SignerProfile> saved_;
  fs::path file_;
  OutputSet outputs_;
  std::vector<AmplifiedSigner> signers_;
  cv::Mat3b mode_sheets_;
  AmplifySummary summary_;
};

}  // namespace

void AmplifyOptions::check() const {
  const auto ends_in = [](const fs::path& file, std::string_view ending) {
    return file.empty() || lower_case(utf8(file.extension())) == ending;
  };
  if (gain) check_gain("--gain", *gain);
  if (shape_gain) check_gain("--shape-gain", *shape_gain);
  if (appearance_gain) check_gain("--appearance-gain", *appearance_gain);
  if (slow < 1 || slow > 16) throw UsageError("--slow must lie between 1 and 16");
  if (quality < 0 || quality > 51) throw UsageError("--crf must lie between 0 and 51");
  if (!prominence.empty() && tier.empty())
    throw UsageError("--prominence needs --tier, for the spans to stress");
  if (prominence.empty() && eaf.empty() != tier.empty())
    throw UsageError("--eaf and --tier go together");
  if (tier.empty() && !value.empty()) throw UsageError("--value needs --eaf and --tier");
  if (!ends_in(output, ".mp4"))
    throw UsageError("-o must name a file that ends in .mp4, or else a folder and no --tracks");
  if (!ends_in(modes, ".png")) throw UsageError("--modes must name a file that ends in .png");
}

AmplifySummary amplify(const AmplifyOptions& given, const Progress& progress) {
  const AmplifyOptions options = resolved(given);
  options.check();
  AmplifySummary summary;
  run_job(options.threads, progress,
          [&](const JobContext& job) { summary = AmplifyRun(options).run(job); });
  return summary;
}

std::string AmplifySummary::text() const {
  std::string text;
  for (const SignerPart& signer : signers) {
    text +=
        fmt::format("{}: amplified in {:.1f}% of frames, with {} shape and {} appearance modes\n",
                    signer.name, std::floor(1000 * signer.share_amplified) / 10, signer.shape_modes,
                    signer.appearance_modes);
    if (signer.stressed_spans)
      text += fmt::format("{}: {} span(s) in focus\n", signer.name, *signer.stressed_spans);
  }
  return text + outcome_text(warnings, files);
}

}  // namespace facetier
