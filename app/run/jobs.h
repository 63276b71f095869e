#pragma once

#include <functional>
#include <span>

#include "core/base/progress.h"

namespace facetier {

/// What one of several jobs may use.
struct JobContext {
  size_t index = 0;
  int threads = 1;
  Progress progress = ignore_progress;
};

/// Runs `work` on at most `threads` threads; 0 means one for each core.
void with_threads(int threads, const std::function<void()>& work);

/// Runs a job for each of `sizes`, which weigh their progress. The threads are shared out, so they
/// are all kept busy by one long job as well as by many short ones.
void run_jobs(std::span<const double> sizes, const Progress& progress,
              const std::function<void(const JobContext&)>& job);

}  // namespace facetier
