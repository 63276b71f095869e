#include "commands/annotate/annotate_run.h"

#include <fmt/ranges.h>

#include "commands/amplify/amplifying.h"
#include "commands/annotate/coverage.h"
#include "commands/annotate/finished_work.h"
#include "commands/annotate/marked_spans.h"
#include "commands/annotate/pooling.h"
#include "commands/annotate/views.h"
#include "core/base/error.h"
#include "core/base/installation.h"
#include "core/face/channels.h"
#include "mouthing/mouthing_model.h"
#include "preview/overlay.h"

namespace facetier {
namespace {

Settings settings_of(const AnnotateOptions& options, const Analyser& analyser) {
  Settings settings = analyser.settings();
  if (!options.only.empty()) settings.annotators = options.only;
  return settings;
}

/// Does one step for a task that has not failed yet, and records a failure.
template <class Step>
void attempt(Task& task, Step step) {
  try {
    if (!task.failed()) step();
  } catch (const std::exception& fault) {
    const std::string name = utf8(task.document.file);
    task.summary.error = fault.what();
    if (!task.summary.error.starts_with(name)) task.summary.error.insert(0, name + ": ");
  }
}

/// --signer may leave out someone whom a table lists.
bool shows(const Document& document, std::span<const View> views, const std::string& id) {
  const auto is_them = [&](const Signer& signer) { return document.signer_at(signer.name) == id; };
  return std::ranges::any_of(
      views, [&](const View& view) { return std::ranges::any_of(view.signers, is_them); });
}

float share_hidden(const Track& track, const Observation& seen) {
  if (std::ranges::count(track.info().layout.channels, channel::kHandCover) == 0) return kUnknown;
  size_t hidden = 0;
  for (size_t frame = 0; frame < seen.timeline.size(); ++frame) {
    hidden += seen.has_hand(frame) ? 1 : 0;
  }
  return static_cast<float>(hidden) / static_cast<float>(seen.timeline.size());
}

}  // namespace

AnnotateRun::AnnotateRun(const AnnotateOptions& options)
    : options_(options),
      analyser_(options.analysis),
      conventions_(analyser_.annotators(), settings_of(options, analyser_), options.participants,
                   options.template_file) {
  if (!options.mouthing_spans.empty() &&
      std::ranges::count(analyser_.annotators().tiers(), kMouthingTier, &TierInfo::id) == 0)
    throw UsageError("--mouthing-spans needs --model, with a model from `facetier train mouthing`");
  if (!options.profile.empty()) saved_profile_ = SignerProfile::load(options.profile);
}

std::vector<Task> AnnotateRun::plan() const {
  options_.check();
  std::vector<Document> documents =
      find_documents(options_.inputs, options_.output, options_.documents);
  if (options_.signer_folders) name_signers_by_folder(documents);
  if (!options_.save_profile.empty()) {
    if (documents.size() > 1 && !options_.same_signer)
      throw UsageError("--save-profile with several inputs needs --same-signer");
    OutputSet(options_.save_profile).require_writable(options_.save_profile);
  }
  const bool one_pool = (options_.same_signer && !saved_profile_) || !options_.save_profile.empty();
  const std::string recipe = recipe_of(options_, analyser_);
  std::vector<Task> tasks;
  for (Document& document : documents) {
    if (!document.signers.empty() && (one_pool || saved_profile_ || options_.neutral)) {
      throw UsageError(
          "signers with ids each get a profile of their own, so they cannot go with --same-signer, "
          "--profile, --save-profile or --neutral");
    }
    if (one_pool) document.signers[""] = "";
    tasks.push_back({.document = document,
                     .recipe = document.fault.empty() ? recipe_of(document, recipe) : "",
                     .summary = {.input = document.file,
                                 .output_base = document.output_base,
                                 .error = document.fault,
                                 .warnings = document.warnings}});
    if (const std::filesystem::path name = document.output_base.filename();
        !name.empty() && name != recording_name(document.file))
      tasks.back().summary.notes.push_back(
          fmt::format("its outputs are named {}, since another input's have its name", utf8(name)));
  }
  return tasks;
}

AnnotationFiles AnnotateRun::files_of(const Document& document) const {
  return {document, conventions_, options_.formats, options_.documents.in_place};
}

void AnnotateRun::track(Task& task, const JobContext& job) const {
  attempt(task, [&] {
    const Document& document = task.document;
    task.summary.reused_tracks = true;
    const size_t count = document.cameras.size();
    if (auto earlier = FinishedWork::find(task); earlier && earlier->task.tracks.size() == count) {
      task.tracks = std::move(earlier->task.tracks);
      return;
    }
    // What would fail after the tracking fails before it.
    if (!options_.receive) files_of(document).require_writable();
    const MarkedSpans checked(document, options_);
    require_one_person(document, options_);
    for (size_t i = 0; i < count; ++i) {
      try {
        const Tracked tracked =
            track_input(document.cameras[i].input, analyser_.tracker(), job.step(i, count));
        task.tracks.push_back({i, tracked.file, tracked.source});
        task.summary.reused_tracks &= tracked.reused;
        if (!tracked.reused) task.summary.files.push_back(tracked.file);
      } catch (const FileError& fault) {
        // One of several videos may show a stimulus, or the hands alone.
        if (task.tracks.empty() && i + 1 == count) throw;
        task.summary.warnings.push_back(fmt::format("no tiers from {}", fault.what()));
      }
    }
  });
}

PooledProfile AnnotateRun::pool(const std::string& signer, std::span<const Task> tasks,
                                const Progress& progress) const {
  return pool_profile(signer, tasks, options_, analyser_, progress);
}

const SignerProfile* AnnotateRun::shared_profile(const Document& document, const Profiles& pooled,
                                                 const std::string& place) const {
  if (saved_profile_) return &*saved_profile_;
  const std::optional<std::string> signer = document.signer_at(place);
  return signer ? &pooled.at(*signer) : nullptr;
}

void AnnotateRun::annotate(const Document& document, const MarkedSpans& marked,
                           const Profiles& pooled, View& view, const JobContext& job) const {
  for (const Signer& signer : view.signers) {
    const Observation seen = analyser_.observe(*view.track, signer.person);
    const SignerProfile* shared = shared_profile(document, pooled, signer.name);
    ProfileBuilder builder;
    if (shared == nullptr) view.add_evidence(builder, seen, options_.neutral);
    const SignerProfile profile = shared != nullptr ? *shared : builder.build();
    if (profile.tracker != seen.tracker) {
      throw FileError(view.camera.input.file,
                      "has landmarks from {}, but the profile is of landmarks from {}",
                      seen.tracker, profile.tracker);
    }
    const auto words = marked.words(signer.name, view.camera.origin);
    view.annotations.push_back(
        {signer.name, seen.timeline,
         analyser_.annotate({*view.track, signer.person, seen, profile, analyser_.state_models(),
                             nullptr, words ? &*words : nullptr},
                            view.camera.input.file, job)});
    view.shares_hidden.push_back(share_hidden(*view.track, seen));
  }
}

Properties AnnotateRun::properties(std::span<const View> views,
                                   std::span<const PooledProfile> profiles) const {
  std::vector<std::string> pools;
  for (const PooledProfile& pooled : profiles) {
    pools.push_back(fmt::format("{}{}pooled over {} recordings", pooled.signer,
                                pooled.signer.empty() ? "" : ": ", pooled.recordings));
  }
  std::string profile =
      pools.empty() ? "from this recording" : fmt::to_string(fmt::join(pools, "; "));
  if (options_.neutral)
    profile = fmt::format("from {} to {} ms, marked as neutral", options_.neutral->start,
                          options_.neutral->end);
  if (saved_profile_) {
    profile = fmt::format("{} ({:.8})", utf8(options_.profile.filename()),
                          fingerprint_file(options_.profile));
  }
  std::vector<std::string> sources;
  sources.reserve(views.size());
  for (const View& view : views) sources.push_back(view.source.fingerprint);
  return {{"version", std::string(version())},
          {"tracker", views.front().track->info().tracker},
          {"models", analyser_.describe_models()},
          {"settings", analyser_.describe_settings()},
          {"profile", profile},
          {"source", fmt::to_string(fmt::join(sources, ", "))}};
}

/// Brings the videos' annotations into the document's time, and under the user's names.
Annotated AnnotateRun::gather(const Document& document, const MarkedSpans& marked,
                              std::span<const View> views, InputSummary& summary) const {
  Annotated all{document.file};
  for (const View& view : views)
    all.duration =
        std::max(all.duration, view.annotations[0].timeline.duration() - view.camera.origin);
  const Coverage coverage(document, marked.wanted(), all.duration);
  for (const View& view : views) {
    const size_t first = all.signers.size();
    for (size_t i = 0; i < view.signers.size(); ++i) {
      const std::string& place = view.signers[i].name;
      all.signer_ids.push_back(place);
      all.faces.push_back(view.faces_of(view.signers[i].person));
      SignerAnnotations& signer =
          all.signers.emplace_back(coverage.place(view.annotations[i], view.camera.origin));
      if (const std::string id = document.signer_at(place).value_or(""); !id.empty())
        signer.name = id;
      conventions_.choose(signer, view.signers.size() == 1 ? view.camera.input.file : "");
    }
    summary.describe(view.track->info(), std::span(all.signers).subspan(first), view.people(),
                     view.shares_hidden);
    if (view.camera.one_of_several)
      summary.notes.push_back(
          fmt::format("{} is from {}", all.signers[first].name, utf8(view.camera.input.file)));
  }
  conventions_.name_tiers(all);
  std::ranges::move(conventions_.unused_names(all), std::back_inserter(summary.warnings));
  return all;
}

/// The videos that are made from one of the document's.
void AnnotateRun::add_videos(Task& task, const Profiles& pooled, const View& view,
                             OutputSet& outputs, Annotated& annotated,
                             const JobContext& job) const {
  const Input& input = view.camera.input;
  if (is_table(input.file)) {
    std::vector<std::string>& warnings = task.summary.warnings;
    if (options_.overlay) warnings.emplace_back("a table has no picture to draw an overlay on");
    if (options_.amplify) warnings.emplace_back("a table has no picture to amplify");
    return;
  }
  if (options_.amplify) {
    // Several signers are each amplified by a lip model from this recording.
    std::optional<SignerProfile> profile;
    const SignerProfile* shared = shared_profile(task.document, pooled, view.signers[0].name);
    if (shared != nullptr && view.signers.size() == 1) profile = *shared;
    annotated.amplified.push_back(
        {add_amplified_video(outputs, input, *view.track, view.people(), profile, job),
         view.camera.origin});
  }
  if (options_.overlay) {
    write_overlay(outputs.add(with_suffix(input.output_base, ".overlay.mp4")), input.file,
                  *view.track, view.people(), view.annotations,
                  {options_.analysis.mirrored, job.threads}, job.progress);
  }
}

void AnnotateRun::write(Task& task, std::span<const PooledProfile> profiles,
                        const JobContext& job) const {
  attempt(task, [&] {
    std::string names;
    for (const PooledProfile& profile : profiles) names += utf8(profile.file.filename());
    if (auto earlier = FinishedWork::find(task);
        earlier && earlier->profiles == fingerprint(names)) {
      task.summary = std::move(earlier->task.summary);
      task.summary.up_to_date = task.summary.reused_tracks = true;
      return;
    }
    const Document& document = task.document;
    std::vector<View> views = open_views(task, options_);
    Profiles pooled;
    std::vector<PooledProfile> used;
    for (const PooledProfile& profile : profiles) {
      if (!shows(document, views, profile.signer)) continue;
      used.push_back(profile);
      if (profile.file.empty()) throw FileError(document.file, "has no profile: {}", profile.fault);
      pooled[profile.signer] = SignerProfile::load(profile.file);
    }
    for (const SavedTrack& saved : task.tracks) task.summary.tracks.push_back(saved.file);
    const MarkedSpans marked(document, options_);
    for (View& view : views) annotate(document, marked, pooled, view, job);
    Annotated annotated = gather(document, marked, views, task.summary);

    OutputSet outputs = files_of(document).outputs(views[0].source);
    for (size_t i = 0; i < views.size(); ++i)
      add_videos(task, pooled, views[i], outputs, annotated, job.step(i, views.size()));
    if (options_.receive) {
      outputs.commit();
      options_.receive(annotated);
    } else {
      files_of(document).write(outputs, annotated, properties(views, used), task.summary);
    }
    FinishedWork{task, fingerprint(names)}.save();
  });
}

}  // namespace facetier
