#pragma once

#include <functional>
#include <span>

#include "core/base/parallel.h"
#include "core/base/progress.h"

namespace facetier {

/// What one of several jobs may use.
struct JobContext {
  size_t index = 0;
  int threads = 1;
  Progress progress = ignore_progress;

  /// The same, for the work that takes it from one share of its progress to another.
  [[nodiscard]] JobContext part(double from, double to) const {
    return {index, threads, part_of(progress, from, to)};
  }
  /// The same, for one of several equal steps.
  [[nodiscard]] JobContext step(size_t number, size_t count) const {
    return {index, threads, step_of(progress, number, count)};
  }
};

/// Runs a job for each of `sizes`, which weigh their progress. The threads are shared out, so they
/// are all kept busy by one long job as well as by many short ones.
void run_jobs(std::span<const double> sizes, const Progress& progress,
              const std::function<void(const JobContext&)>& job);

}  // namespace facetier
