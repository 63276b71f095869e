#include "app/run/jobs.h"

#include <tbb/global_control.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <mutex>
#include <numeric>
#include <opencv2/core/utility.hpp>

#include "core/base/error.h"

namespace facetier {

void with_threads(int threads, const std::function<void()>& work) {
  constexpr int kMostThreads = 1024;
  if (threads < 0 || threads > kMostThreads)
    throw UsageError("--threads must lie between 1 and {}", kMostThreads);
  // Crops are too small for OpenCV's own threads to pay.
  cv::setNumThreads(0);
  if (threads == 0) threads = tbb::this_task_arena::max_concurrency();
  const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, threads);
  tbb::task_arena(threads).execute(work);
}

void run_jobs(std::span<const double> sizes, const Progress& progress,
              const std::function<void(const JobContext&)>& job) {
  if (sizes.empty()) return;
  const auto threads = static_cast<size_t>(tbb::this_task_arena::max_concurrency());
  const double total = std::accumulate(sizes.begin(), sizes.end(), 0.0);
  std::mutex reporting;
  double done = 0;

  // The largest go first, so that none of them is left to run alone at the end.
  std::vector<size_t> waiting(sizes.size());
  std::iota(waiting.rbegin(), waiting.rend(), 0);
  std::ranges::stable_sort(waiting, {}, [&](size_t index) { return sizes[index]; });
  const auto take = [&](tbb::flow_control& control) -> size_t {
    if (waiting.empty()) {
      control.stop();
      return 0;
    }
    const size_t index = waiting.back();
    waiting.pop_back();
    return index;
  };
  const auto run = [&](size_t index) {
    double own = 0;
    const Progress report = [&](double share) {
      const std::scoped_lock lock(reporting);
      done += sizes[index] * std::max(share - own, 0.0);
      own = std::max(own, share);
      progress(std::min(done / total, 1.0));
    };
    // A job that is most of the work outlasts the others, and then has the machine to itself.
    const double fair = std::ceil(static_cast<double>(threads) * sizes[index] / total);
    // A thread that waits inside one job must not start another, or memory would have no bound.
    tbb::this_task_arena::isolate(
        [&] { job({index, std::max(static_cast<int>(fair), 1), report}); });
    report(1);
  };
  tbb::parallel_pipeline(threads,
                         tbb::make_filter<void, size_t>(tbb::filter_mode::serial_in_order, take) &
                             tbb::make_filter<size_t, void>(tbb::filter_mode::parallel, run));
}

}  // namespace facetier
