#include "cli/progress_bar.h"

#include <atomic>
#include <csignal>
#include <indicators/progress_bar.hpp>

namespace facetier {
namespace {

constexpr size_t kSteps = 1000;

std::atomic<bool> interrupted = false;

void interrupt(int signal) {
  interrupted = true;
  std::signal(signal, SIG_DFL);
}

class Bar {
 public:
  Bar() = default;
  Bar(const Bar&) = delete;
  Bar& operator=(const Bar&) = delete;
  ~Bar() {
    if (shown_ > 0) std::cerr << '\r' << std::string(kWidth + 40, ' ') << '\r';
  }

  void show(double share) {
    // At its last step the bar would end its line, and could not be wiped.
    const size_t step = std::min(static_cast<size_t>(share * kSteps), kSteps - 1);
    if (visible_ && step > shown_) bar_.set_progress(shown_ = step);
  }

 private:
  static constexpr size_t kWidth = 36;

  bool visible_ = termcolor::_internal::is_atty(std::cerr);
  size_t shown_ = 0;
  indicators::ProgressBar bar_{
      indicators::option::BarWidth{kWidth},     indicators::option::MaxProgress{kSteps},
      indicators::option::ShowPercentage{true}, indicators::option::ShowRemainingTime{true},
      indicators::option::PostfixText{"left"},  indicators::option::Stream{std::cerr}};
};

}  // namespace

void with_progress_bar(bool wanted, const std::function<void(const Progress&)>& work) {
  std::signal(SIGINT, interrupt);
  std::signal(SIGTERM, interrupt);
  Bar bar;
  work([&](double share) {
    if (interrupted) throw Cancelled{};
    if (wanted) bar.show(share);
  });
}

}  // namespace facetier
