#include "commands/annotate/pooling.h"

#include "commands/annotate/views.h"
#include "core/base/error.h"
#include "core/base/parallel.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

/// One signer as one recording shows them.
struct Evidence {
  const Task* task = nullptr;
  std::vector<std::pair<View, Observation>> views;
  std::string fault;
};

void gather(Evidence& evidence, const std::string& signer, const AnnotateOptions& options,
            const Analyser& analyser) {
  const Task& task = *evidence.task;
  evidence.fault = task.summary.error;
  if (task.failed()) return;
  try {
    for (const View& view : open_views(task, options)) {
      for (const Signer& shown : view.signers) {
        if (task.document.signer_at(shown.name) == signer)
          evidence.views.emplace_back(view, analyser.observe(*view.track, shown.person));
      }
    }
  } catch (const std::exception& error) {
    evidence = {.task = &task, .fault = error.what()};
  }
}

/// Measures the recordings side by side, and adds them in their order.
std::optional<SignerProfile> build(PooledProfile& pooled, std::span<const Task> tasks,
                                   const AnnotateOptions& options, const Analyser& analyser,
                                   const Progress& progress) {
  ProfileBuilder builder;
  std::string tracker;
  size_t next = 0;
  size_t added = 0;
  const auto take = [&](Evidence& evidence) {
    if (next == tasks.size()) return false;
    evidence.task = &tasks[next++];
    return true;
  };
  const auto measure = [&](Evidence& evidence) {
    gather(evidence, pooled.signer, options, analyser);
  };
  const auto add = [&](Evidence& evidence) {
    try {
      for (const auto& [view, seen] : evidence.views) {
        if (!tracker.empty() && seen.tracker != tracker) continue;
        view.add_evidence(builder, seen, options.neutral);
        tracker = seen.tracker;
      }
    } catch (const FileError& error) {
      evidence.fault = error.what();
    }
    if (pooled.fault.empty()) pooled.fault = evidence.fault;
    if (!evidence.task->failed() && !evidence.fault.empty()) --pooled.recordings;
    progress(static_cast<double>(++added) / static_cast<double>(tasks.size()));
  };
  run_pipeline<Evidence>(thread_count(), take,
                         {{Flow::kSideBySide, measure}, {Flow::kInOrder, add}});
  if (tracker.empty()) return std::nullopt;
  return builder.build();
}

}  // namespace

std::map<std::string, std::vector<size_t>> pools_of(std::span<const Task> tasks) {
  std::map<std::string, std::vector<size_t>> pools;
  for (size_t index = 0; index < tasks.size(); ++index) {
    for (const auto& [place, signer] : tasks[index].document.signers) {
      std::vector<size_t>& pool = pools[signer];
      if (pool.empty() || pool.back() != index) pool.push_back(index);
    }
  }
  return pools;
}

PooledProfile pool_profile(const std::string& signer, std::span<const Task> tasks,
                           const AnnotateOptions& options, const Analyser& analyser,
                           const Progress& progress) {
  if (options.neutral) tasks = tasks.first(1);
  PooledProfile pooled{signer};
  std::string recipes;
  for (const Task& task : tasks) {
    if (task.failed()) continue;
    recipes += task.recipe;
    ++pooled.recordings;
  }
  fs::path file =
      options.output / ".facetier" / "profiles" / (fingerprint(signer + recipes) + ".json");
  if (recipes.empty() || !fs::exists(file)) {
    const size_t tracked = pooled.recordings;
    const std::optional<SignerProfile> profile = build(pooled, tasks, options, analyser, progress);
    if (!profile) return pooled;
    const std::string text = profile->text();
    // A later run may be able to read a recording that this one left out.
    if (recipes.empty() || pooled.recordings < tracked)
      file.replace_filename(fingerprint(text) + ".json");
    write_file(file, text);
  }
  if (!options.save_profile.empty()) write_output(options.save_profile, read_file(file));
  pooled.file = file;
  return pooled;
}

}  // namespace facetier
