#include "app/commands/annotate.h"

#include <fmt/ranges.h>

#include "app/run/amplifying.h"
#include "app/run/annotation_files.h"
#include "app/run/coverage.h"
#include "app/run/tracks.h"
#include "core/base/error.h"
#include "core/base/installation.h"
#include "core/profile/profile_builder.h"
#include "formats/exports/exports.h"
#include "preview/overlay.h"

namespace facetier {
namespace {

/// The share of a job's time that tracking takes.
constexpr double kTrackingShare = 0.97;
constexpr double kTrackingShareWithOverlay = 0.3;

/// One video of a document, as far as the work on it has come.
struct View {
  Camera camera;
  Tracked tracked;
  std::vector<Person> people;
  /// In the video's own time, and with the annotators' own labels.
  std::vector<SignerAnnotations> signers;
};

Settings settings_of(const AnnotateOptions& options, const Analyser& analyser) {
  Settings settings = analyser.settings();
  if (!options.only.empty()) settings.annotators = options.only;
  return settings;
}

class AnnotateRun {
 public:
  explicit AnnotateRun(const AnnotateOptions& options)
      : options_(options),
        analyser_(options.analysis),
        conventions_(analyser_.annotators(), settings_of(options, analyser_), options.participants,
                     options.template_file),
        documents_(find_documents(options.inputs, options.output, options.documents)),
        views_(documents_.size()) {
    for (const Document& document : documents_)
      summaries_.push_back(
          {.input = document.file, .error = document.fault, .warnings = document.warnings});
    if (!options.profile.empty()) shared_profile_ = SignerProfile::load(options.profile);
    if (!options.save_profile.empty()) {
      if (documents_.size() > 1 && !options.same_signer)
        throw UsageError("--save-profile with several inputs needs --same-signer");
      OutputSet(options.save_profile).require_writable(options.save_profile);
    }
  }

  std::vector<InputSummary> run(const Progress& progress) {
    std::vector<double> sizes;
    for (const Document& document : documents_) {
      double& size = sizes.emplace_back(1);
      for (const Camera& camera : document.cameras) size += input_sizes({&camera.input, 1})[0];
    }
    const double split =
        options_.overlay || options_.amplify ? kTrackingShareWithOverlay : kTrackingShare;
    if (options_.same_signer || !options_.save_profile.empty()) {
      run_jobs(sizes, part_of(progress, 0, split), [&](const JobContext& job) { track(job); });
      if (!shared_profile_) pool_profile();
      run_jobs(sizes, part_of(progress, split, 1), [&](const JobContext& job) { write(job); });
    } else {
      run_jobs(sizes, progress, [&](const JobContext& job) {
        track({job.index, job.threads, part_of(job.progress, 0, split)});
        write({job.index, job.threads, part_of(job.progress, split, 1)});
      });
    }
    return std::move(summaries_);
  }

 private:
  /// Does one step for an input that has not failed yet, and records a failure.
  template <class Step>
  void attempt(size_t index, Step step) {
    std::string& error = summaries_[index].error;
    const std::string name = utf8(documents_[index].file);
    try {
      if (error.empty()) step(documents_[index]);
    } catch (const FileError& fault) {
      error = fault.what();
      if (!error.starts_with(name)) error = name + ": " + error;
    } catch (const std::exception& fault) {
      error = name + ": " + fault.what();
    }
  }

  static JobContext share_of(const JobContext& job, size_t part, size_t parts) {
    const double share = 1.0 / static_cast<double>(parts);
    return {job.index, job.threads, part_of(job.progress, share * part, share * (part + 1))};
  }

  [[nodiscard]] AnnotationFiles files_of(const Document& document) const {
    return {document, conventions_, options_.formats, options_.documents.in_place};
  }

  void track(const JobContext& job) {
    attempt(job.index, [&](const Document& document) {
      // What would fail after the tracking fails before it.
      if (!options_.receive) files_of(document).require_writable();
      wanted_spans(document, options_.range, options_.within);
      const size_t count = document.cameras.size();
      if (count > 1 && !options_.same_signer && is_one_persons()) {
        throw FileError(document.file,
                        "links {} videos, and a profile is one person's; choose one with --video",
                        count);
      }
      std::vector<std::string> faults;
      for (size_t i = 0; i < count; ++i) {
        try {
          const Camera& camera = document.cameras[i];
          views_[job.index].push_back({camera, track_input(camera.input, share_of(job, i, count))});
        } catch (const FileError& fault) {
          // One of several videos may show a stimulus, or the hands alone.
          if (faults.size() + 1 == count) throw;
          faults.push_back(fmt::format("no tiers from {}", fault.what()));
        }
      }
      std::ranges::move(faults, std::back_inserter(summaries_[job.index].warnings));
    });
  }

  [[nodiscard]] bool is_one_persons() const {
    return options_.same_signer || !options_.profile.empty() || !options_.save_profile.empty();
  }

  [[nodiscard]] std::vector<Signer> chosen_signers(const View& view) const {
    const std::filesystem::path& file = view.camera.input.file;
    std::vector<Signer> signers = signers_of(view.tracked.track->info(), options_.all_faces);
    const size_t count = signers.size();
    for (size_t i = 0; i < count; ++i) signers[i].name = view.camera.signer_id(i, count);
    // Pooled recordings may show the signer alone in some, and beside someone in others.
    if (!options_.signer.empty() &&
        !(options_.same_signer && count == 1 && !view.camera.one_of_several)) {
      std::erase_if(signers, [&](const Signer& signer) { return signer.name != options_.signer; });
      if (signers.empty() && !view.camera.one_of_several)
        throw FileError(file, "has no signer {}; it has {}", options_.signer, count);
    }
    if (signers.size() > 1 && is_one_persons()) {
      throw FileError(
          file,
          "shows {} signers, and a profile is one person's; choose one with --signer {} to {}",
          count, signers.front().name, signers.back().name);
    }
    return signers;
  }

  /// Adds a recording to a profile in the making.
  void add_evidence(ProfileBuilder& builder, const Observation& seen, const Camera& camera) const {
    std::optional<TimeSpan> neutral = options_.neutral;
    if (neutral) {
      neutral = {neutral->start + camera.origin, neutral->end + camera.origin};
      const FrameRange frames = seen.timeline.frames(*neutral);
      if (std::ranges::none_of(std::span(seen.measures[kYaw]).subspan(frames.begin, frames.size()),
                               is_known)) {
        throw FileError(camera.input.file,
                        "the face is not seen between {} and {}, which was given as neutral",
                        clock_time(options_.neutral->start), clock_time(options_.neutral->end));
      }
    }
    builder.add(seen, neutral);
  }

  void pool_profile() {
    ProfileBuilder builder;
    std::optional<size_t> first;
    std::string tracker;
    for (size_t index = 0; index < (options_.neutral ? 1 : documents_.size()); ++index) {
      attempt(index, [&](const Document&) {
        for (const View& view : views_[index]) {
          const Track& track = *view.tracked.track;
          // One of another kind is refused when its turn comes to be written.
          if (first && track.info().tracker != tracker) continue;
          for (const Signer& signer : chosen_signers(view)) {
            add_evidence(builder, analyser_.observe(track, signer.person), view.camera);
            first = first.value_or(index);
            tracker = track.info().tracker;
          }
        }
      });
    }
    for (size_t index = 0; !first && index < documents_.size(); ++index) {
      attempt(index, [](const Document& document) {
        throw FileError(document.file, "the first input gave no profile");
      });
    }
    if (!first) return;
    shared_profile_ = builder.build();
    if (options_.save_profile.empty()) return;
    write_output(options_.save_profile, shared_profile_->text());
    summaries_[*first].files.push_back(options_.save_profile);
  }

  [[nodiscard]] SignerAnnotations annotate_signer(const View& view, const Signer& signer) const {
    const Track& track = *view.tracked.track;
    const Observation seen = analyser_.observe(track, signer.person);
    ProfileBuilder builder;
    if (!shared_profile_) add_evidence(builder, seen, view.camera);
    const SignerProfile profile = shared_profile_ ? *shared_profile_ : builder.build();
    if (profile.tracker != seen.tracker) {
      throw FileError(view.camera.input.file,
                      "has landmarks from {}, but the profile is of landmarks from {}",
                      seen.tracker, profile.tracker);
    }
    return {signer.name, seen.timeline,
            analyser_.annotators().annotate(
                {track, signer.person, seen, profile, analyser_.state_models()})};
  }

  [[nodiscard]] Provenance provenance(std::span<const View> views) const {
    std::string profile = options_.same_signer
                              ? fmt::format("pooled over {} recordings", documents_.size())
                              : "from this recording";
    if (options_.neutral)
      profile = fmt::format("from {} to {} ms, marked as neutral", options_.neutral->start,
                            options_.neutral->end);
    if (!options_.profile.empty()) {
      profile = fmt::format("{} ({:.8})", utf8(options_.profile.filename()),
                            fingerprint_file(options_.profile));
    }
    std::vector<std::string> sources;
    sources.reserve(views.size());
    for (const View& view : views) sources.push_back(view.tracked.source.fingerprint);
    return {{"version", std::string(version())},
            {"tracker", views.front().tracked.track->info().tracker},
            {"models", analyser_.describe_models()},
            {"settings", analyser_.describe_settings()},
            {"profile", profile},
            {"source", fmt::to_string(fmt::join(sources, ", "))}};
  }

  /// Brings the videos' annotations into the document's time, and under the user's names.
  Annotated gather(const Document& document, std::span<const View> views,
                   InputSummary& summary) const {
    Annotated all;
    for (const View& view : views)
      all.duration =
          std::max(all.duration, view.signers[0].timeline.duration() - view.camera.origin);
    const Coverage coverage(document, wanted_spans(document, options_.range, options_.within),
                            all.duration);
    for (const View& view : views) {
      const size_t first = all.signers.size();
      for (const SignerAnnotations& signer : view.signers) {
        all.signer_ids.push_back(signer.name);
        all.signers.push_back(coverage.place(signer, view.camera.origin));
        conventions_.choose(all.signers.back(),
                            view.signers.size() == 1 ? view.camera.input.file : "");
      }
      summary.describe(view.tracked.track->info(), std::span(all.signers).subspan(first),
                       view.people);
      if (view.camera.one_of_several)
        summary.notes.push_back(
            fmt::format("{} is from {}", all.signers[first].name, utf8(view.camera.input.file)));
    }
    conventions_.name_tiers(all);
    std::ranges::move(conventions_.unused_names(all), std::back_inserter(summary.warnings));
    return all;
  }

  /// The videos that are made from one of the document's.
  void add_videos(OutputSet& outputs, const View& view, Annotated& annotated,
                  const JobContext& job) {
    const Input& input = view.camera.input;
    if (is_table(input.file)) {
      std::vector<std::string>& warnings = summaries_[job.index].warnings;
      if (options_.overlay) warnings.emplace_back("a table has no picture to draw an overlay on");
      if (options_.amplify) warnings.emplace_back("a table has no picture to amplify");
      return;
    }
    const Track& track = *view.tracked.track;
    if (options_.amplify) {
      annotated.amplified.push_back(
          {add_amplified_video(outputs, input, track, view.people, shared_profile_, job),
           view.camera.origin});
    }
    if (options_.overlay) {
      write_overlay(outputs.add(with_suffix(input.output_base, ".overlay.mp4")), input.file, track,
                    view.people, view.signers, {options_.analysis.mirrored, job.threads},
                    job.progress);
    }
  }

  void write(const JobContext& job) {
    attempt(job.index, [&](const Document& document) {
      std::vector<View>& views = views_[job.index];
      InputSummary& summary = summaries_[job.index];
      for (View& view : views) {
        for (const Signer& signer : chosen_signers(view)) {
          view.people.push_back(signer.person);
          view.signers.push_back(annotate_signer(view, signer));
        }
      }
      std::erase_if(views, [](const View& view) { return view.signers.empty(); });
      if (views.empty()) throw FileError(document.file, "has no signer {}", options_.signer);
      Annotated annotated = gather(document, views, summary);

      OutputSet outputs = files_of(document).outputs(views[0].tracked.source);
      for (size_t i = 0; i < views.size(); ++i)
        add_videos(outputs, views[i], annotated, share_of(job, i, views.size()));
      if (options_.receive) {
        outputs.commit();
        options_.receive(annotated);
      } else {
        files_of(document).write(outputs, annotated, provenance(views), summary);
      }
      summary.reused_tracks =
          std::ranges::all_of(views, [](const View& view) { return view.tracked.reused; });
      for (const View& view : views) {
        if (!view.tracked.reused) summary.files.push_back(view.tracked.file);
      }
    });
    views_[job.index].clear();
  }

  const AnnotateOptions& options_;
  Analyser analyser_;
  Conventions conventions_;
  std::vector<Document> documents_;
  std::vector<std::vector<View>> views_;
  std::vector<InputSummary> summaries_;
  std::optional<SignerProfile> shared_profile_;
};

}  // namespace

void AnnotateOptions::check() const {
  if (inputs.empty()) throw UsageError("name at least one video, EAF, table or folder");
  if (neutral && neutral->duration() <= 0) throw UsageError("--neutral must end after it starts");
  if (range && range->duration() <= 0) throw UsageError("--range must end after it starts");
  for (const std::string& format : formats) ExportFormat::named(format);
  documents.check(inputs);
  if (!profile.empty() && (neutral || !save_profile.empty())) {
    throw UsageError(
        "--profile uses a saved profile, so it cannot go with --neutral or --save-profile");
  }
}

std::vector<InputSummary> annotate(const AnnotateOptions& options, const Progress& progress) {
  options.check();
  std::vector<InputSummary> summaries;
  with_threads(options.threads, [&] { summaries = AnnotateRun(options).run(progress); });
  return summaries;
}

}  // namespace facetier
