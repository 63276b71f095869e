#pragma once

#include "commands/annotate/annotate.h"
#include "commands/annotate/conventions.h"
#include "commands/annotate/task.h"
#include "corpus/analyse.h"
#include "corpus/output_set.h"

namespace facetier {

/// The steps of `annotate`. They share nothing but files and the values that they pass, so they may
/// run on several threads or machines. A step that fails says so in the task's summary.
class AnnotateRun {
 public:
  /// Loads the models, and keeps a reference to the options.
  explicit AnnotateRun(const AnnotateOptions& options);

  [[nodiscard]] std::vector<Task> plan() const;
  void track(Task& task, const JobContext& job) const;
  /// One profile from the tracked tasks of a signer of `pools_of`, or the one that an earlier run
  /// made from the same. A recording that fails is left out, and is reported when it is written.
  [[nodiscard]] PooledProfile pool(const std::string& signer, std::span<const Task> tasks,
                                   const Progress& progress) const;
  /// `profiles` has one for each of the bundle's signers with an id.
  void write(Task& task, std::span<const PooledProfile> profiles, const JobContext& job) const;

 private:
  /// Throws a FileError if there is none, or if it cannot be told who is who.
  [[nodiscard]] std::vector<Signer> chosen_signers(const Task& task) const;
  [[nodiscard]] bool is_one_persons(const Bundle& bundle) const;
  /// A table that names the signers is taken at its word.
  [[nodiscard]] bool refuses_strangers() const;
  void find_strangers_in(std::span<const Task> tasks, PooledProfile& pooled) const;
  void check_likeness(Task& task, const PooledProfile& pooled) const;
  std::optional<SignerProfile> build_profile(PooledProfile& pooled, std::span<const Task> tasks,
                                             const Progress& progress) const;
  Annotated gather(Task& task, std::span<const Signer> signers,
                   std::span<const TimeSpan> wanted) const;
  void add_videos(std::span<const Signer> signers, OutputSet& outputs, Annotated& annotated,
                  InputSummary& summary, const JobContext& job) const;
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> method(
      const Task& task, const Signer& first, const std::set<std::string>& pools) const;

  const AnnotateOptions& options_;
  Analyser analyser_;
  Conventions conventions_;
  std::optional<SignerProfile> saved_profile_;
};

/// By signer, the numbers of the tasks that share their profile.
std::map<std::string, std::vector<size_t>> pools_of(std::span<const Task> tasks);

}  // namespace facetier
