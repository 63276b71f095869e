#include "app/commands/annotate.h"

#include "app/run/amplifying.h"
#include "app/run/annotation_files.h"
#include "app/run/tracks.h"
#include "core/base/error.h"
#include "core/base/installation.h"
#include "core/profile/profile_builder.h"
#include "preview/overlay.h"

namespace facetier {
namespace {

/// The share of a job's time that tracking takes.
constexpr double kTrackingShare = 0.97;
constexpr double kTrackingShareWithOverlay = 0.3;

class AnnotateRun {
 public:
  explicit AnnotateRun(const AnnotateOptions& options)
      : options_(options),
        analyser_(options.analysis),
        inputs_(find_inputs(options.inputs, options.output)),
        tracked_(inputs_.size()) {
    for (const Input& input : inputs_)
      summaries_.push_back({.input = input.file, .error = input.fault});
    if (!options.profile.empty()) shared_profile_ = SignerProfile::load(options.profile);
    if (!options.save_profile.empty()) {
      if (inputs_.size() > 1 && !options.same_signer)
        throw UsageError("--save-profile with several inputs needs --same-signer");
      OutputSet(options.save_profile).require_writable(options.save_profile);
    }
  }

  std::vector<InputSummary> run(const Progress& progress) {
    const std::vector<double> sizes = input_sizes(inputs_);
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
    try {
      if (error.empty()) step(inputs_[index]);
    } catch (const FileError& fault) {
      error = fault.what();
      if (!error.starts_with(utf8(inputs_[index].file)))
        error = utf8(inputs_[index].file) + ": " + error;
    } catch (const std::exception& fault) {
      error = utf8(inputs_[index].file) + ": " + fault.what();
    }
  }

  void track(const JobContext& job) {
    attempt(job.index, [&](const Input& input) {
      require_annotation_files_writable(input);
      tracked_[job.index] = track_input(input, job);
    });
  }

  [[nodiscard]] std::vector<Signer> chosen_signers(size_t index) const {
    std::vector<Signer> signers = signers_of(tracked_[index].track->info(), options_.all_faces);
    const size_t count = signers.size();
    // Pooled recordings may show the signer alone in some, and beside someone in others.
    if (!options_.signer.empty() && !(options_.same_signer && count == 1)) {
      std::erase_if(signers, [&](const Signer& signer) { return signer.name != options_.signer; });
      if (signers.empty())
        throw FileError(inputs_[index].file, "has no signer {}; it has {}", options_.signer, count);
    }
    if (signers.size() > 1 &&
        (options_.same_signer || !options_.profile.empty() || !options_.save_profile.empty())) {
      throw FileError(
          inputs_[index].file,
          "shows {} signers, and a profile is one person's; choose one with --signer S1 to S{}",
          count, count);
    }
    return signers;
  }

  /// Adds a recording to a profile in the making.
  void add_evidence(ProfileBuilder& builder, const Observation& seen, size_t index) const {
    if (options_.neutral) {
      const FrameRange frames = seen.timeline.frames(*options_.neutral);
      if (std::ranges::none_of(std::span(seen.measures[kYaw]).subspan(frames.begin, frames.size()),
                               is_known)) {
        throw FileError(inputs_[index].file,
                        "the face is not seen between {} and {}, which was given as neutral",
                        clock_time(options_.neutral->start), clock_time(options_.neutral->end));
      }
    }
    builder.add(seen, options_.neutral);
  }

  void pool_profile() {
    ProfileBuilder builder;
    std::optional<size_t> first;
    for (size_t index = 0; index < (options_.neutral ? 1 : inputs_.size()); ++index) {
      attempt(index, [&](const Input&) {
        const Track& track = *tracked_[index].track;
        // One of another kind is refused when its turn comes to be written.
        if (first && track.info().tracker != tracked_[*first].track->info().tracker) return;
        add_evidence(builder, analyser_.observe(track, chosen_signers(index)[0].person), index);
        first = first.value_or(index);
      });
    }
    for (size_t index = 0; !first && index < inputs_.size(); ++index) {
      attempt(index, [](const Input& input) {
        throw FileError(input.file, "the first input gave no profile");
      });
    }
    if (!first) return;
    shared_profile_ = builder.build();
    if (options_.save_profile.empty()) return;
    write_output(options_.save_profile, shared_profile_->text());
    summaries_[*first].files.push_back(options_.save_profile);
  }

  [[nodiscard]] SignerAnnotations annotate_signer(size_t index, const Signer& signer) const {
    const Track& track = *tracked_[index].track;
    const Observation seen = analyser_.observe(track, signer.person);
    ProfileBuilder builder;
    if (!shared_profile_) add_evidence(builder, seen, index);
    const SignerProfile profile = shared_profile_ ? *shared_profile_ : builder.build();
    if (profile.tracker != seen.tracker) {
      throw FileError(inputs_[index].file,
                      "has landmarks from {}, but the profile is of landmarks from {}",
                      seen.tracker, profile.tracker);
    }
    return {signer.name, seen.timeline,
            analyser_.annotators().annotate(
                {track, signer.person, seen, profile, analyser_.state_models()})};
  }

  [[nodiscard]] Provenance provenance(const Tracked& tracked) const {
    std::string profile = options_.same_signer
                              ? fmt::format("pooled over {} recordings", inputs_.size())
                              : "from this recording";
    if (options_.neutral)
      profile = fmt::format("from {} to {} ms, marked as neutral", options_.neutral->start,
                            options_.neutral->end);
    if (!options_.profile.empty()) {
      profile = fmt::format("{} ({:.8})", utf8(options_.profile.filename()),
                            fingerprint_file(options_.profile));
    }
    return {{"version", std::string(version())},
            {"tracker", tracked.track->info().tracker},
            {"models", analyser_.describe_models()},
            {"settings", analyser_.describe_settings()},
            {"profile", profile},
            {"source", tracked.source.fingerprint}};
  }

  void write(const JobContext& job) {
    attempt(job.index, [&](const Input& input) {
      const Tracked& tracked = tracked_[job.index];
      std::vector<Person> people;
      std::vector<SignerAnnotations> signers;
      for (const Signer& signer : chosen_signers(job.index)) {
        people.push_back(signer.person);
        signers.push_back(annotate_signer(job.index, signer));
      }

      OutputSet outputs(input.output_base);
      outputs.set_source(tracked.source);
      std::filesystem::path amplified;
      if (options_.amplify && !is_table(input.file))
        amplified =
            add_amplified_video(outputs, input, *tracked.track, people, shared_profile_, job);
      add_annotation_files(outputs, input, signers, analyser_.annotators(), provenance(tracked),
                           amplified);
      if (options_.overlay && !is_table(input.file)) {
        write_overlay(outputs.add(with_suffix(input.output_base, ".overlay.mp4")), input.file,
                      *tracked.track, people, signers, {options_.analysis.mirrored, job.threads},
                      job.progress);
      }
      InputSummary& summary = summaries_[job.index];
      std::ranges::move(outputs.commit(), std::back_inserter(summary.files));
      if (!tracked.reused) summary.files.push_back(tracked.file);
      summary.reused_tracks = tracked.reused;
      summary.describe(tracked.track->info(), signers, people);
      if (options_.overlay && is_table(input.file))
        summary.warnings.emplace_back("a table has no picture to draw an overlay on");
      if (options_.amplify && is_table(input.file))
        summary.warnings.emplace_back("a table has no picture to amplify");
    });
    tracked_[job.index] = {};
  }

  const AnnotateOptions& options_;
  Analyser analyser_;
  std::vector<Input> inputs_;
  std::vector<Tracked> tracked_;
  std::vector<InputSummary> summaries_;
  std::optional<SignerProfile> shared_profile_;
};

}  // namespace

void AnnotateOptions::check() const {
  if (inputs.empty()) throw UsageError("name at least one video, table or folder");
  if (threads < 0 || threads > 1024) throw UsageError("--threads must lie between 0 and 1024");
  if (neutral && neutral->duration() <= 0) throw UsageError("--neutral must end after it starts");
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
