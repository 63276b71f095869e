#include "commands/annotate/advice.h"

#include <fmt/ranges.h>

#include <map>

namespace facetier {
namespace {

/// Hands pass before any signer's face, and heads turn.
constexpr double kWorthTelling = 0.1;

/// With a place for the share of the time.
std::string_view words_for(Obstacle obstacle) {
  switch (obstacle) {
    case Obstacle::kHand: return "a hand covers part of the face for {}: annotate that by eye";
    case Obstacle::kFrozen:
      return "the picture is frozen for {}: use the camera's own recording, if there is one";
    case Obstacle::kTooSmall:
      return "the face is too small for {}: use a closer camera or a larger copy of the video, "
             "with a face of 50 pixels or more";
    case Obstacle::kOutside:
      return "part of the face is outside the picture for {}: use an uncropped copy";
    case Obstacle::kTurned:
      return "the head is turned too far for {}: use a camera that faces this signer";
    case Obstacle::kDarkGlasses:
      return "the eyes are behind dark glasses or in deep shadow for {}: film without either";
    default:
      return "this face is not found for {}: check that the signer is in the picture, and lit";
  }
}

}  // namespace

std::string advice_for(const Observation& seen, std::span<const TimeSpan> stretches) {
  constexpr size_t kMostRemarks = 2;
  std::map<Obstacle, size_t> counts;
  size_t frames = 0;
  for (const TimeSpan stretch : stretches) {
    const FrameRange range = seen.timeline.frames(stretch);
    frames += range.size();
    for (size_t frame = range.begin; frame < range.end; ++frame) {
      // One eye is enough.
      const auto of = [&](FacePart part) {
        return seen.obstacles[static_cast<size_t>(part)][frame];
      };
      ++counts[std::max({of(FacePart::kBrows), of(FacePart::kEyes), of(FacePart::kMouth)})];
    }
  }
  counts.erase(Obstacle::kNone);
  std::vector<std::pair<Obstacle, size_t>> worst(counts.begin(), counts.end());
  std::ranges::stable_sort(worst, std::greater{}, &std::pair<Obstacle, size_t>::second);
  std::vector<std::string> remarks;
  for (const auto& [obstacle, count] : worst) {
    const double share = static_cast<double>(count) / static_cast<double>(frames);
    if (share < kWorthTelling || remarks.size() == kMostRemarks) break;
    remarks.push_back(fmt::format(fmt::runtime(words_for(obstacle)),
                                  fmt::format("{:.0f}% of the time", 100 * share)));
  }
  return fmt::to_string(fmt::join(remarks, "; "));
}

}  // namespace facetier
