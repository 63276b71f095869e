#include "commands/annotate/annotate.h"

#include "commands/annotate/annotate_run.h"
#include "corpus/inputs.h"
#include "formats/exports/exports.h"

namespace facetier {
namespace {

/// The share of a job's time that tracking takes.
constexpr double kTrackingShare = 0.94;
constexpr double kTrackingShareWithVideos = 0.3;
constexpr double kPoolingShare = 0.02;

/// For each task, the profiles that it shares with others.
std::vector<std::vector<PooledProfile>> pool_all(const AnnotateRun& run,
                                                 std::span<const Task> tasks,
                                                 const Progress& progress) {
  std::vector<std::vector<PooledProfile>> profiles(tasks.size());
  const auto pools = pools_of(tasks);
  size_t done = 0;
  for (const auto& [signer, numbers] : pools) {
    std::vector<Task> members;
    for (const size_t number : numbers) members.push_back(tasks[number]);
    const PooledProfile profile =
        run.pool(signer, members, step_of(progress, done++, pools.size()));
    for (const size_t number : numbers) profiles[number].push_back(profile);
  }
  return profiles;
}

void run_tasks(const AnnotateRun& run, std::span<Task> tasks, double tracking_share,
               const Progress& progress) {
  std::vector<double> sizes(tasks.size());
  std::ranges::transform(tasks, sizes.begin(), size_of, &Task::bundle);
  if (pools_of(tasks).empty()) {
    run_jobs(sizes, progress, [&](const JobContext& job) {
      Task& task = tasks[job.index];
      run.track(task, job.part(0, tracking_share));
      run.write(task, {}, job.part(tracking_share, 1));
    });
    return;
  }
  const double pooled = tracking_share + kPoolingShare;
  run_jobs(sizes, part_of(progress, 0, tracking_share),
           [&](const JobContext& job) { run.track(tasks[job.index], job); });
  const auto profiles = pool_all(run, tasks, part_of(progress, tracking_share, pooled));
  run_jobs(sizes, part_of(progress, pooled, 1),
           [&](const JobContext& job) { run.write(tasks[job.index], profiles[job.index], job); });
}

}  // namespace

void AnnotateOptions::check() const {
  if (inputs.empty()) throw UsageError("name at least one video, EAF, table or folder");
  if (neutral && neutral->duration() <= 0) throw UsageError("--neutral must end after it starts");
  if (range && range->duration() <= 0) throw UsageError("--range must end after it starts");
  for (const std::string& format : formats) ExportFormat::named(format);
  if (std::error_code ignored; is_eaf(output) && !std::filesystem::is_directory(output, ignored))
    throw UsageError("-o names the folder for the results; to add tiers to an EAF, use --into");
  const bool only_recordings = std::ranges::none_of(inputs, [](const std::filesystem::path& input) {
    std::error_code ignored;
    return is_eaf(input) || std::filesystem::is_directory(input, ignored) ||
           lists_recordings(input);
  });
  if (!bundles.into.empty() && !only_recordings)
    throw UsageError("--into takes the videos of one EAF, and no folder or other EAF");
  if (bundles.into.empty() && only_recordings && (in_place || !bundles.videos.empty()))
    throw UsageError("{} needs an EAF: name it as the input, or with --into",
                     in_place ? "--in-place" : "--video");
  if (!profile.empty() && (neutral || !save_profile.empty())) {
    throw UsageError(
        "--profile uses a saved profile, so it cannot go with --neutral or --save-profile");
  }
}

std::vector<InputSummary> annotate(const AnnotateOptions& options, const Progress& progress) {
  std::vector<InputSummary> summaries;
  with_threads(options.threads, [&] {
    const AnnotateRun run(options);
    std::vector<Task> tasks = run.plan();
    run_tasks(run, tasks,
              options.overlay || options.amplify ? kTrackingShareWithVideos : kTrackingShare,
              progress);
    for (Task& task : tasks) summaries.push_back(std::move(task.summary));
  });
  return summaries;
}

}  // namespace facetier
