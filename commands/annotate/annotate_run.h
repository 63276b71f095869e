#pragma once

#include "commands/annotate/annotate.h"
#include "commands/annotate/annotation_files.h"
#include "commands/annotate/task.h"
#include "core/base/jobs.h"

namespace facetier {

class MarkedSpans;
struct View;

/// The steps of `annotate`. They share nothing but files and the values that they pass, so they may
/// run on several threads or machines. A step that fails says so in the task's summary.
class AnnotateRun {
 public:
  /// Loads the models, and keeps a reference to the options.
  explicit AnnotateRun(const AnnotateOptions& options);

  [[nodiscard]] std::vector<Task> plan() const;
  void track(Task& task, const JobContext& job) const;
  /// For a signer of `pools_of`, from their tracked tasks.
  [[nodiscard]] PooledProfile pool(const std::string& signer, std::span<const Task> tasks,
                                   const Progress& progress) const;
  /// `profiles` has one for each of the document's signers.
  void write(Task& task, std::span<const PooledProfile> profiles, const JobContext& job) const;

 private:
  using Profiles = std::map<std::string, SignerProfile>;

  [[nodiscard]] AnnotationFiles files_of(const Document& document) const;
  [[nodiscard]] const SignerProfile* shared_profile(const Document& document,
                                                    const Profiles& pooled,
                                                    const std::string& place) const;
  void annotate(const Document& document, const MarkedSpans& marked, const Profiles& pooled,
                View& view, const JobContext& job) const;
  Annotated gather(const Document& document, const MarkedSpans& marked, std::span<const View> views,
                   InputSummary& summary) const;
  void add_videos(Task& task, const Profiles& pooled, const View& view, OutputSet& outputs,
                  Annotated& annotated, const JobContext& job) const;
  [[nodiscard]] Properties properties(std::span<const View> views,
                                      std::span<const PooledProfile> profiles) const;

  const AnnotateOptions& options_;
  Analyser analyser_;
  Conventions conventions_;
  std::optional<SignerProfile> saved_profile_;
};

}  // namespace facetier
