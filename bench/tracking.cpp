// How much of the signing clips is tracked.

#include <fmt/format.h>

#include "bench/bench.h"
#include "commands/annotate/annotate.h"

namespace facetier {

void report_tracking(const Bench& bench) {
  const std::vector<InputSummary> clips = annotate({.inputs = {bench.data / "signing"},
                                                    .output = bench.work / "annotated/signing",
                                                    .analysis = {.tracker = bench.tracker},
                                                    .receive = [](const Annotated&) {}});
  size_t single = 0;
  double frames = 0;
  double faces = 0;
  for (const InputSummary& clip : clips) {
    if (!clip.error.empty()) throw std::runtime_error(clip.error);
    single += clip.signers.size() == 1 ? 1 : 0;
    frames += static_cast<double>(clip.frames);
    faces += static_cast<double>(clip.frames) * clip.signers.front().share_tracked;
  }
  fmt::print("{} clips, with {} frames\n", clips.size(), frames);
  figure("clips with one signer", static_cast<double>(single));
  figure("share of frames tracked", faces / frames);
}

}  // namespace facetier
