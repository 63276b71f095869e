#include "core/base/parallel.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <opencv2/core/utility.hpp>
#include <optional>

#include "core/base/error.h"

#ifdef FACETIER_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#endif

namespace facetier {
namespace {

/// A point at which oneTBB orders work. ThreadSanitizer cannot see into that library, and is told
/// of each: what a thread did before it left comes before what the next does after it enters.
class Handover {
 public:
  explicit Handover(const void* point) : Handover(point, point) {}
  Handover([[maybe_unused]] const void* entered, [[maybe_unused]] const void* left) {
#ifdef FACETIER_THREAD_SANITIZER
    __tsan_acquire(const_cast<void*>(entered));
    left_.reset(const_cast<void*>(left), __tsan_release);
#endif
  }

 private:
  std::shared_ptr<void> left_;
};

/// The caller's side of the work that it hands out.
class Fork {
 public:
  Fork() { const Handover out(&started_); }
  Fork(const Fork&) = delete;
  Fork& operator=(const Fork&) = delete;
  ~Fork() { const Handover back(&finished_); }

  /// For the time of one piece of that work.
  [[nodiscard]] Handover enter() const { return {&started_, &finished_}; }

 private:
  char started_ = 0;
  char finished_ = 0;
};

}  // namespace

void with_threads(int threads, const std::function<void()>& work) {
  constexpr int kMostThreads = 1024;
  if (threads < 0 || threads > kMostThreads)
    throw UsageError("--threads must lie between 1 and {}", kMostThreads);
  // Crops are too small for OpenCV's own threads to pay.
  static const bool serial = (cv::setNumThreads(0), true);
  static_cast<void>(serial);
  if (threads == 0) threads = thread_count();
  // This holds for the whole process, so as a lower limit it would slow down other callers.
  std::optional<tbb::global_control> more;
  if (threads > tbb::info::default_concurrency())
    more.emplace(tbb::global_control::max_allowed_parallelism, threads);
  tbb::task_arena(threads).execute(work);
}

int thread_count() { return tbb::this_task_arena::max_concurrency(); }

void for_each_index(size_t count, const std::function<void(size_t)>& work) {
  const Fork fork;
  tbb::parallel_for(size_t{0}, count, [&](size_t index) {
    const Handover piece = fork.enter();
    work(index);
  });
}

void run_erased_pipeline(size_t most_in_work, const std::function<std::shared_ptr<void>()>& take,
                         std::span<const Stage<void* const>> stages) {
  using Item = std::shared_ptr<void>;
  using Mode = tbb::filter_mode;
  const Fork fork;
  auto chain = tbb::make_filter<void, Item>(Mode::serial_in_order, [&](tbb::flow_control& control) {
    const Handover piece = fork.enter();
    const Handover turn(&take);
    Item item = take();
    if (!item) control.stop();
    const Handover made(item ? item.get() : static_cast<const void*>(&take));
    return item;
  });
  for (const Stage<void* const>& stage : stages) {
    const bool in_order = stage.flow == Flow::kInOrder;
    const auto work = [&fork, &stage, in_order](Item item) {
      const Handover piece = fork.enter();
      const Handover turn(in_order ? static_cast<const void*>(&stage) : item.get());
      const Handover passed(item.get());
      tbb::this_task_arena::isolate([&] { stage.work(item.get()); });
      return item;
    };
    chain = chain &
            tbb::make_filter<Item, Item>(in_order ? Mode::serial_in_order : Mode::parallel, work);
  }
  tbb::parallel_pipeline(most_in_work,
                         chain & tbb::make_filter<Item, void>(Mode::parallel, [&](Item item) {
                           const Handover piece = fork.enter();
                           const Handover passed(item.get());
                           item.reset();
                         }));
}

}  // namespace facetier
