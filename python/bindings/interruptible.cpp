#include <atomic>
#include <future>

#include "python/bindings/bindings.h"

namespace facetier::python {

void run_interruptibly(const nb::object& progress,
                       const std::function<void(const Progress&)>& work) {
  constexpr std::chrono::milliseconds kInterval{100};
  std::atomic<double> share = 0;
  std::atomic<bool> cancelled = false;
  std::future<void> done = std::async(std::launch::async, [&] {
    work([&](double now) {
      if (cancelled) throw Cancelled{};
      share = now;
    });
  });
  const auto is_running = [&] {
    const nb::gil_scoped_release release;
    return done.wait_for(kInterval) != std::future_status::ready;
  };
  try {
    while (is_running()) {
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
      if (!progress.is_none()) progress(share.load());
    }
  } catch (...) {
    cancelled = true;
    // The work may need the GIL to come to its end.
    const nb::gil_scoped_release release;
    done.wait();
    throw;
  }
  done.get();
  if (!progress.is_none()) progress(1.0);
}

}  // namespace facetier::python
