#include "commands/annotate/annotate_run.h"

namespace facetier {
namespace fs = std::filesystem;

std::map<std::string, std::vector<size_t>> pools_of(std::span<const Task> tasks) {
  std::map<std::string, std::vector<size_t>> pools;
  for (size_t index = 0; index < tasks.size(); ++index) {
    for (const auto& [place, signer] : tasks[index].bundle.signer_ids) {
      std::vector<size_t>& pool = pools[signer];
      if (pool.empty() || pool.back() != index) pool.push_back(index);
    }
  }
  return pools;
}

/// Observes the recordings side by side, and adds them in their order.
std::optional<SignerProfile> AnnotateRun::build_profile(PooledProfile& pooled,
                                                        std::span<const Task> tasks,
                                                        const Progress& progress) const {
  struct Evidence {
    const Task* task = nullptr;
    std::vector<Signer> signers;
    std::string fault;
  };
  ProfilePool pool;
  size_t next = 0;
  size_t added = 0;
  const auto take = [&](Evidence& evidence) {
    if (next == tasks.size()) return false;
    evidence = {.task = &tasks[next], .fault = tasks[next].summary.error};
    ++next;
    return true;
  };
  const auto observe = [&](Evidence& evidence) {
    try {
      if (evidence.fault.empty()) evidence.signers = chosen_signers(*evidence.task);
      std::erase_if(evidence.signers, [&](const Signer& signer) {
        return evidence.task->bundle.id_at(signer.place) != pooled.signer;
      });
      for (Signer& signer : evidence.signers) analyse(signer, analyser_, {Depth::kObservation});
    } catch (const std::exception& error) {
      evidence = {.task = evidence.task, .fault = error.what()};
    }
  };
  const auto add = [&](Evidence& evidence) {
    try {
      for (const Signer& signer : evidence.signers) pool.add(signer, options_.neutral);
    } catch (const FileError& error) {
      evidence.fault = error.what();
    }
    if (pooled.fault.empty()) pooled.fault = evidence.fault;
    if (!evidence.task->failed() && !evidence.fault.empty()) --pooled.recordings;
    progress(static_cast<double>(++added) / static_cast<double>(tasks.size()));
  };
  run_pipeline<Evidence>(thread_count(), take,
                         {{Flow::kSideBySide, observe}, {Flow::kInOrder, add}});
  return pool.empty() ? std::nullopt : std::optional(pool.build());
}

PooledProfile AnnotateRun::pool(const std::string& signer, std::span<const Task> tasks,
                                const Progress& progress) const {
  if (options_.neutral) tasks = tasks.first(1);
  PooledProfile pooled{signer};
  std::string recipes;
  for (const Task& task : tasks) {
    if (task.failed()) continue;
    recipes += task.recipe;
    ++pooled.recordings;
  }
  fs::path file =
      options_.output / ".facetier" / "profiles" / (fingerprint(signer + recipes) + ".json");
  if (recipes.empty() || !fs::exists(file)) {
    const size_t tracked = pooled.recordings;
    const std::optional<SignerProfile> profile = build_profile(pooled, tasks, progress);
    if (!profile) return pooled;
    const std::string text = profile->text();
    // A later run may be able to read a recording that this one left out.
    if (recipes.empty() || pooled.recordings < tracked)
      file.replace_filename(fingerprint(text) + ".json");
    write_file(file, text);
  }
  if (!options_.save_profile.empty()) write_output(options_.save_profile, read_file(file));
  pooled.file = file;
  return pooled;
}

}  // namespace facetier
