#include "core/timeline/repeats.h"

namespace facetier {
namespace {

/// An encoder goes on refining a picture that stands still, by less than this as a rule.
constexpr float kRefinement = 0.3F;

}  // namespace

std::vector<FrameRange> frozen_runs(const Timeline& timeline, const Series& change) {
  constexpr Milliseconds kLongestStill = 1000;
  // Even the stillest sitter has noise, but an encoder soon has nothing left to add.
  constexpr float kUsualWhenFrozen = 0.05F;
  constexpr float kFirstRefinement = 1.3F;
  constexpr float kKeyFrame = 4;
  constexpr Milliseconds kBetweenKeyFrames = 300;

  std::vector<FrameRange> stills;
  for (const FrameRange run : timeline.runs([&](size_t i) { return change[i] < kRefinement; })) {
    const bool after_key_frame =
        !stills.empty() && stills.back().end + 1 == run.begin &&
        change[run.begin - 1] < kKeyFrame &&
        std::max(timeline.span(run).duration(), timeline.span(stills.back()).duration()) >=
            kBetweenKeyFrames;
    if (after_key_frame) stills.back().end = run.end;
    else stills.push_back(run);
  }
  std::vector<FrameRange> frozen;
  for (FrameRange run : stills) {
    if (median(std::span(change).subspan(run.begin, run.size())) > kUsualWhenFrozen) continue;
    const size_t first = frozen.empty() ? 0 : frozen.back().end;
    while (run.begin > first && change[run.begin - 1] < kFirstRefinement &&
           change[run.begin - 1] > change[run.begin])
      --run.begin;
    if (timeline.span(run).duration() >= kLongestStill) frozen.push_back(run);
  }
  return frozen;
}

float share_repeated(const Timeline& timeline, const Series& change) {
  constexpr Milliseconds kReach = 550;
  constexpr float kClearChange = 1;
  constexpr float kShareOfChange = 0.2F;
  constexpr size_t kLeastFrames = 20;
  const auto greatest = [&](size_t frame, Milliseconds from, Milliseconds to) {
    const FrameRange near =
        timeline.frames({timeline.start(frame) + from, timeline.start(frame) + to});
    float most = 0;
    for (size_t i = near.begin; i < near.end; ++i) most = std::fmax(most, change[i]);
    return most;
  };
  // Only amid movement can a repeat be told from a face at rest.
  size_t judged = 0;
  size_t repeats = 0;
  size_t jumps = 0;
  size_t moves = 0;
  for (size_t frame = 1; frame < change.size(); ++frame) {
    const float around = std::min(greatest(frame, -kReach, 1), greatest(frame, 0, kReach));
    if (!is_known(change[frame]) || around < kClearChange) continue;
    ++judged;
    if (change[frame] < std::min(kShareOfChange * around, 2 * kRefinement)) {
      ++repeats;
      continue;
    }
    ++moves;
    jumps += change[frame - 1] < kShareOfChange * change[frame] ? 1 : 0;
  }
  // A real movement starts gently, and a pause in it is one of many frames.
  const bool regular = judged >= kLeastFrames && 2 * jumps >= std::min(repeats, moves);
  return regular ? static_cast<float>(repeats) / static_cast<float>(judged) : 0;
}

}  // namespace facetier
