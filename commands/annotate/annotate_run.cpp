#include "commands/annotate/annotate_run.h"

#include <fmt/ranges.h>

#include "commands/amplify/amplifying.h"
#include "commands/annotate/annotation_files.h"
#include "commands/annotate/coverage.h"
#include "commands/annotate/finished_work.h"
#include "commands/annotate/marked_spans.h"
#include "core/base/installation.h"
#include "core/base/text.h"
#include "mouthing/mouthing_model.h"
#include "preview/overlay.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

/// Does one step for a task that has not failed yet, and records a failure.
template <class Step>
void attempt(Task& task, Step step) {
  try {
    if (!task.failed()) step();
  } catch (const std::exception& fault) {
    const std::string name = utf8(task.bundle.file);
    task.summary.error = fault.what();
    if (!task.summary.error.starts_with(name)) task.summary.error.insert(0, name + ": ");
  }
}

/// Whether a table or a folder has given the bundle's only signer an id.
bool has_signer_id(const Bundle& bundle) { return !bundle.id_at("").value_or("").empty(); }

std::string_view or_by_table(const Bundle& bundle) {
  return has_signer_id(bundle)
             ? ", or list each signer in a table of recordings, with a column `position`"
             : "";
}

}  // namespace

AnnotateRun::AnnotateRun(const AnnotateOptions& options)
    : options_(options),
      analyser_(options.analysis),
      conventions_(analyser_, options.only, options.template_file) {
  if (!options.mouthing_spans.empty() &&
      std::ranges::count(analyser_.annotators().tiers(), kMouthingTier, &TierInfo::id) == 0)
    throw UsageError("--mouthing-spans needs --model, with a model from `facetier train mouthing`");
  if (!options.profile.empty()) saved_profile_ = SignerProfile::load(options.profile);
}

std::vector<Task> AnnotateRun::plan() const {
  options_.check();
  Corpus corpus = resolve(options_.inputs, {options_.purpose(), options_.bundles, options_.output,
                                            analyser_.settings().participants});
  if (!options_.save_profile.empty() && corpus.bundles.size() > 1 && !options_.same_signer)
    throw UsageError("--save-profile with several inputs needs --same-signer");
  require_writable(options_.save_profile, SignerProfile::kFormatName);
  const bool one_pool = (options_.same_signer && !saved_profile_) || !options_.save_profile.empty();
  const std::string recipe = recipe_of(options_, analyser_);
  std::vector<Task> tasks;
  for (Bundle& bundle : corpus.bundles) {
    if (!bundle.signer_ids.empty() && (one_pool || saved_profile_ || options_.neutral)) {
      throw UsageError(
          "signers with ids each get a profile of their own, so they cannot go with --same-signer, "
          "--profile, --save-profile or --neutral");
    }
    if (one_pool) bundle.signer_ids[""] = "";
    tasks.push_back({.bundle = bundle,
                     .recipe = bundle.fault.empty() ? recipe_of(bundle, recipe) : "",
                     .summary = {.input = bundle.file,
                                 .output_base = bundle.output_base,
                                 .error = bundle.fault,
                                 .warnings = bundle.warnings}});
    if (const fs::path name = bundle.output_base.filename();
        !name.empty() && name != recording_name(bundle.file))
      tasks.back().summary.notes.push_back(
          fmt::format("its outputs are named {}, since another input's have its name", utf8(name)));
  }
  tasks[0].summary.corpus_warnings = std::move(corpus.warnings);
  return tasks;
}

bool AnnotateRun::is_one_persons(const Bundle& bundle) const {
  return bundle.signer_ids.contains("") || saved_profile_.has_value();
}

void AnnotateRun::track(Task& task, const JobContext& job) const {
  attempt(task, [&] {
    const Bundle& bundle = task.bundle;
    InputSummary& summary = task.summary;
    summary.reused_tracks = true;
    if (auto earlier = FinishedWork::find(task);
        earlier && earlier->task.tracks.size() == bundle.cameras.size()) {
      task.tracks = std::move(earlier->task.tracks);
      return;
    }
    // What would fail after the tracking fails before it.
    const Ledger ledger(bundle.output_base);
    require_own(ledger, bundle, options_.purpose());
    if (!options_.receive) require_writable(ledger, bundle, options_);
    const MarkedSpans checked(bundle, options_, analyser_.settings());
    if (bundle.cameras.size() > 1 && !options_.same_signer && is_one_persons(bundle)) {
      throw FileError(bundle.file,
                      "links {} videos, and a profile is one person's; choose one with --video{}",
                      bundle.cameras.size(), or_by_table(bundle));
    }
    task.tracks = TrackStore(analyser_.tracker(), {}, TrackStore::Found::kCopied)
                      .get_all(bundle, summary.warnings, job);
    for (Tracked& tracked : task.tracks) {
      // A corpus's tracks are not all held at once.
      tracked.track.reset();
      summary.reused_tracks &= tracked.reused;
      if (!tracked.reused) summary.files.push_back(tracked.file);
    }
  });
}

std::vector<Signer> AnnotateRun::chosen_signers(const Task& task) const {
  const Bundle& bundle = task.bundle;
  std::vector<Signer> signers = find_signers(bundle, task.tracks, options_.all_faces);
  // Pooled recordings may show the signer alone in some, and beside someone in others.
  if (!(options_.same_signer || has_signer_id(bundle)) || signers.size() > 1 ||
      bundle.cameras[0].one_of_several)
    keep_chosen(signers, bundle);
  for (const std::span<Signer> shown : by_camera(signers)) {
    if (shown.size() == 1 || !is_one_persons(bundle)) continue;
    throw FileError(
        shown[0].camera.file,
        "shows {} signers, and a profile is one person's; choose one with --signer {} to {}{}",
        shown.size(), shown.front().place, shown.back().place, or_by_table(bundle));
  }
  for (const auto& [place, id] : bundle.signer_ids) {
    // With someone missing, the others' places may not be the ones that the table means.
    if (!place.empty() && !bundle.chosen && std::ranges::count(signers, place, &Signer::place) == 0)
      throw FileError(bundle.file, "has no signer {}, where the table puts {}", place, id);
  }
  return signers;
}

/// How the annotations were made, for the EAF's properties.
std::vector<std::pair<std::string, std::string>> AnnotateRun::method(
    const Task& task, const Signer& first, const std::set<std::string>& pools) const {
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
  sources.reserve(task.tracks.size());
  for (const Tracked& tracked : task.tracks) sources.push_back(tracked.source.fingerprint);
  return {{"version", std::string(version())},
          {"tracker", first.track().info().tracker},
          {"models", analyser_.describe_models()},
          {"settings", analyser_.describe_settings()},
          {"profile", profile},
          {"source", fmt::to_string(fmt::join(sources, ", "))}};
}

/// Brings the signers' annotations into the bundle's time.
Annotated AnnotateRun::gather(Task& task, std::span<const Signer> signers,
                              std::span<const TimeSpan> wanted) const {
  const Bundle& bundle = task.bundle;
  Annotated all{
      .file = bundle.file,
      .run = {.everyone = bundle.signer.empty() && bundle.cameras.size() == bundle.linked.size(),
              .names_are_ids = bundle.names_are_ids,
              .settings = analyser_.settings_fingerprint()},
      .kinds = conventions_.tiers(),
      .signals = analyser_.annotators().signals()};
  if (options_.range || !options_.within.empty())
    all.analysed.emplace(wanted.begin(), wanted.end());
  for (const Signer& signer : signers)
    all.duration = std::max(all.duration, signer.seen.timeline.duration() - signer.camera.origin);
  require_coverage(bundle, wanted, all.duration);
  for (const Signer& signer : signers) {
    const Camera& camera = signer.camera;
    SignerAnnotations& placed =
        all.signers.emplace_back(in_bundle_time(signer, wanted, all.duration));
    std::erase_if(placed.annotations.tiers, [&](const Tier& tier) {
      return std::ranges::count(all.kinds, tier.id, &TierInfo::id) == 0;
    });
    all.run.signers.push_back({signer.place, signer.name, camera.number, camera.name, camera.origin,
                               signer.tracked.source});
    const std::vector<Person> faces = people_in(signer.track().info(), true);
    const auto own = std::ranges::find(faces, signer.person.tracklets, &Person::tracklets);
    all.faces.emplace_back(fs::absolute(signer.tracked.file),
                           fmt::format("S{}", own - faces.begin() + 1));
  }
  task.summary.describe(signers, all.signers, wanted);
  for (const auto& [who, name] : options_.bundles.participants) {
    if (std::ranges::count(signers, checked_name(name), &Signer::name) == 0 && !bundle.chosen)
      task.summary.warnings.push_back(
          fmt::format("nobody was named {}: '{}' is none of {} and their videos", name, who,
                      fmt::join(places_of(signers), ", ")));
  }
  return all;
}

/// The videos that are made from one camera's.
void AnnotateRun::add_videos(std::span<const Signer> signers, OutputSet& outputs,
                             Annotated& annotated, InputSummary& summary,
                             const JobContext& job) const {
  const Camera& camera = signers[0].camera;
  const Track& track = signers[0].track();
  if (!has_pictures(camera.file)) {
    if (options_.overlay) summary.warnings.emplace_back("it has no picture to draw an overlay on");
    if (options_.amplify) summary.warnings.emplace_back("it has no picture to amplify");
    return;
  }
  if (options_.amplify) {
    PendingFile& file = outputs.add(with_suffix(camera.output_base, kAmplifiedEnding));
    write_amplified_video(
        file, camera.file, track, amplified(signers),
        {.panels = {scene_panel(track, Gains{kDefaultGain, kDefaultGain})}, .threads = job.threads},
        job.progress);
    annotated.amplified.emplace_back(file.target(), camera.origin);
  }
  if (!options_.overlay) return;
  std::vector<Person> people;
  std::vector<SignerAnnotations> annotations;
  for (const Signer& signer : signers) {
    people.push_back(signer.person);
    annotations.push_back({signer.name, signer.seen.timeline, signer.annotations});
  }
  write_overlay(outputs.add(with_suffix(camera.output_base, ".overlay.mp4")), camera.file, track,
                people, annotations, {options_.analysis.mirrored, job.threads}, job.progress);
}

void AnnotateRun::write(Task& task, std::span<const PooledProfile> profiles,
                        const JobContext& job) const {
  attempt(task, [&] {
    const Bundle& bundle = task.bundle;
    InputSummary& summary = task.summary;
    std::string names;
    for (const PooledProfile& profile : profiles) {
      check_likeness(task, profile);
      names += utf8(profile.file.filename());
    }
    if (auto earlier = FinishedWork::find(task);
        earlier && earlier->profiles == fingerprint(names)) {
      earlier->task.summary.corpus_warnings = std::move(summary.corpus_warnings);
      summary = std::move(earlier->task.summary);
      summary.up_to_date = summary.reused_tracks = true;
      return;
    }
    for (const Tracked& tracked : task.tracks) summary.tracks.push_back(tracked.file);
    std::vector<Signer> signers = chosen_signers(task);
    const MarkedSpans marked(bundle, options_, analyser_.settings());
    std::set<std::string> pools;
    for (Signer& signer : signers) {
      std::optional<SignerProfile> profile = saved_profile_;
      if (const std::optional<std::string> id = bundle.id_at(signer.place)) {
        const PooledProfile& pooled = *std::ranges::find(profiles, *id, &PooledProfile::signer);
        if (pooled.file.empty()) throw FileError(bundle.file, "has no profile: {}", pooled.fault);
        profile = SignerProfile::load(pooled.file);
        pools.insert(fmt::format("{}{}pooled over {} recordings", *id, id->empty() ? "" : ": ",
                                 pooled.recordings));
      }
      const auto words = marked.words(signer, places_of(signers), summary.warnings);
      analyse(signer, analyser_,
              {Depth::kTiers, profile ? &*profile : nullptr, options_.neutral,
               words ? &*words : nullptr},
              job);
    }
    Annotated annotated = gather(task, signers, marked.wanted());

    OutputSet outputs(bundle.output_base);
    claim(outputs.ledger(), bundle, options_.purpose(), task.tracks[0].source);
    if (!options_.receive) carry_over(annotated, bundle, options_, analyser_.annotators().tiers());
    conventions_.name_tiers(annotated, summary.warnings);
    const auto cameras = by_camera(signers);
    for (size_t i = 0; i < cameras.size(); ++i)
      add_videos(cameras[i], outputs, annotated, summary, job.step(i, cameras.size()));
    if (options_.receive) {
      outputs.commit();
      options_.receive(annotated);
    } else {
      const auto properties = method(task, signers[0], pools);
      signers.clear();
      write_annotations({bundle, conventions_, annotated, properties, summary}, options_, outputs);
    }
    FinishedWork{task, fingerprint(names)}.save();
  });
}

}  // namespace facetier
