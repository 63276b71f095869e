#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <vector>

#include "core/timeline/series.h"
#include "core/timeline/tier.h"

namespace facetier {

namespace fs = std::filesystem;
using testing::HasSubstr;

/// Four seconds of a talking face, 176 x 144 with pixels of 128:117, blinking at frames 42 and 92.
fs::path sample_clip();
/// A file of the source tree.
fs::path source_file(const std::string& name);
/// The evaluation data, from FACETIER_DATA; empty if it is not there.
fs::path evaluation_data();

#define REQUIRE_EVALUATION_DATA() \
  if (evaluation_data().empty())  \
  GTEST_SKIP() << "no evaluation data; set FACETIER_DATA to its folder"

struct Outcome {
  int status = 0;
  /// Standard output and standard error.
  std::string text;
};

/// What `annotate` wrote for one input, read back from its tables.
struct Results {
  explicit Results(const fs::path& base, const std::string& signer = "S1");

  std::vector<Milliseconds> times;
  std::map<std::string, Series> signals;
  std::map<std::string, Tier> tiers;

  [[nodiscard]] std::vector<Event> events(const std::string& tier, const std::string& value) const;
  /// "" where the tier is neutral.
  [[nodiscard]] std::string value(const std::string& tier, Milliseconds time) const;
  /// The values of a signal within a span.
  [[nodiscard]] Series during(const std::string& signal, TimeSpan span) const;
};

std::vector<Milliseconds> frame_times(const fs::path& video);

/// An EAF with one tier of someone's own, and a link to a video that lay elsewhere.
void write_labels(const fs::path& file, const fs::path& video, const std::string& tier,
                  const std::vector<Event>& events);

double measure_of(const Event& event, const std::string& id);

/// The message of what `action` throws; empty if it does not.
std::string error_of(const std::function<void()>& action);

/// Runs each test in an empty folder of its own, with a space and non-ASCII letters in its
/// name.
class InFolder : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  /// These take arguments as a shell does.
  static Outcome facetier(const std::string& arguments);
  /// Gives what it printed, and fails the test unless its status is 0.
  static std::string succeed(const std::string& arguments);
  static void ffmpeg(const std::string& arguments);
  /// The sample clip in quotation marks.
  static std::string sample();

 private:
  fs::path before_;
  fs::path folder_;
};

}  // namespace facetier
