#pragma once

#include <optional>

#include "commands/annotate/annotate.h"
#include "commands/annotate/task.h"

namespace facetier {

/// A fingerprint of the build, the models and each option that shapes the outputs. Empty if the
/// outputs depend on more than can be told.
std::string recipe_of(const AnnotateOptions& options, const Analyser& analyser);
/// The same with a bundle's files, by their place, size and time of change.
std::string recipe_of(const Bundle& bundle, const std::string& run_recipe);

/// What an earlier run left in `.facetier/done`, so that a later one can skip the work.
struct FinishedWork {
  /// As it was when its outputs had been written.
  Task task;
  /// A fingerprint of the pooled profiles that were used.
  std::string profiles;

  /// None unless it had this task's recipe, and its tracks and outputs are as it left them.
  static std::optional<FinishedWork> find(const Task& task);
  void save() const;
};

}  // namespace facetier
