#include <gtest/gtest.h>

#include <cstdlib>
#include <opencv2/core/utility.hpp>

namespace {

/// Where the data is meant to be there, a test that did not run must not pass.
class FailOnSkip : public testing::EmptyTestEventListener {
  void OnTestPartResult(const testing::TestPartResult& result) override {
    if (!result.skipped()) return;
    std::printf("a skipped test is a failure in CI: %s\n", result.message());
    std::exit(EXIT_FAILURE);
  }
};

}  // namespace

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  cv::setNumThreads(0);
  if (std::getenv("CI") != nullptr) {
    auto& listeners = testing::UnitTest::GetInstance()->listeners();
    // Before the printer, whose word "SKIPPED" would make CTest overlook the status.
    testing::TestEventListener* printer = listeners.Release(listeners.default_result_printer());
    listeners.Append(new FailOnSkip);
    listeners.Append(printer);
  }
  return RUN_ALL_TESTS();
}
