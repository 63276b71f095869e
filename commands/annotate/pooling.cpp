#include "commands/annotate/annotate_run.h"
#include "core/tracking/likeness.h"
#include "corpus/inputs.h"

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

bool AnnotateRun::refuses_strangers() const {
  return options_.same_signer || std::ranges::none_of(options_.inputs, lists_recordings);
}

void AnnotateRun::find_strangers_in(std::span<const Task> tasks, PooledProfile& pooled) const {
  std::vector<Likeness> faces;
  std::vector<fs::path> files;
  for (const Task& task : tasks) {
    try {
      for (const Signer& signer : task.failed() ? std::vector<Signer>() : chosen_signers(task)) {
        if (task.bundle.id_at(signer.place) != pooled.signer ||
            signer.person.likeness.values.empty())
          continue;
        faces.push_back(signer.person.likeness);
        files.push_back(task.bundle.file);
      }
    } catch (const FileError&) {
      // It is reported when the recording is written.
      continue;
    }
  }
  for (const size_t stranger : find_strangers(faces))
    pooled.strangers.push_back(std::exchange(files[stranger], {}));
  std::erase(files, fs::path());
  if (!files.empty()) pooled.example = files[0];
}

void AnnotateRun::check_likeness(Task& task, const PooledProfile& pooled) const {
  const fs::path& file = task.bundle.file;
  if (std::ranges::count(pooled.strangers, file) == 0) return;
  if (refuses_strangers()) {
    throw FileError(file,
                    "shows someone else than {}, so they cannot share a profile; annotate it on "
                    "its own, or if it is one person, say so in a table of recordings",
                    utf8(pooled.example));
  }
  task.summary.warnings.push_back(
      fmt::format("{} looks like someone else than in {}; the table was taken at its word",
                  pooled.signer, utf8(pooled.example)));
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
  PooledProfile pooled{signer};
  find_strangers_in(tasks, pooled);
  std::vector<Task> believed;
  if (!pooled.strangers.empty() && refuses_strangers()) {
    std::ranges::copy_if(tasks, std::back_inserter(believed), [&](const Task& task) {
      return std::ranges::count(pooled.strangers, task.bundle.file) == 0;
    });
    // A neutral stretch is given for the first recording, and for no other.
    if (options_.neutral && (believed.empty() || believed[0].bundle.file != tasks[0].bundle.file)) {
      pooled.fault = fmt::format("{} has the neutral stretch, and shows someone else",
                                 utf8(tasks[0].bundle.file));
      return pooled;
    }
    tasks = believed;
  }
  if (options_.neutral) tasks = tasks.first(1);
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
