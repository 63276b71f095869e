#include "core/base/jobs.h"

#include <mutex>
#include <numeric>

#include "core/base/parallel.h"

namespace facetier {

void run_jobs(std::span<const double> sizes, const Progress& progress,
              const std::function<void(const JobContext&)>& job) {
  if (sizes.empty()) return;
  const auto threads = static_cast<size_t>(thread_count());
  const double total = std::accumulate(sizes.begin(), sizes.end(), 0.0);
  std::mutex reporting;
  double done = 0;

  // The largest go first, so that none of them is left to run alone at the end.
  std::vector<size_t> waiting(sizes.size());
  std::iota(waiting.rbegin(), waiting.rend(), 0);
  std::ranges::stable_sort(waiting, {}, [&](size_t index) { return sizes[index]; });
  const auto take = [&](size_t& index) {
    if (waiting.empty()) return false;
    index = waiting.back();
    waiting.pop_back();
    return true;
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
    job({index, std::max(static_cast<int>(fair), 1), report});
    report(1);
  };
  run_pipeline<size_t>(threads, take, {{Flow::kSideBySide, run}});
}

}  // namespace facetier
