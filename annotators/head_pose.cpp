#include "core/annotation/annotator.h"
#include "core/annotation/tier_building.h"
#include "core/timeline/swings.h"

namespace facetier {
namespace {

/// A held position shows through a shake or a nod on top of it.
constexpr Milliseconds kHoldBlur = 250;

constexpr std::array<std::string_view, 3> kAngles{"yaw", "pitch", "roll"};

std::optional<size_t> axis_of(const Event* movement) {
  if (movement == nullptr) return {};
  if (movement->value == "shake") return 0;
  if (movement->value.starts_with("nod")) return 1;
  return movement->value == "tilting" ? std::optional<size_t>(2) : std::nullopt;
}

std::string from_rest(size_t axis) { return std::string(kAngles[axis]) + "_from_rest"; }

/// Adds each turn away and back that passes the threshold too briefly to be held, unless it is part
/// of a shake, nod or tilting. As a linguist would, it marks the whole way there and back.
void add_brisk_turns(const Timeline& timeline, const Series& angle,
                     const std::function<bool(size_t)>& is_movement, float threshold,
                     std::vector<StateRun>& runs) {
  constexpr float kLeastShare = 0.6F;
  // A swing lacks its slow start and end.
  constexpr Milliseconds kEasing = 50;
  const SwingLimits brisk{.least_size = kLeastShare * threshold,
                          .longest_swing = 500,
                          .longest_pause = 300,
                          .most_size_ratio = 3};
  std::vector<bool> taken(timeline.size());
  const auto take = [&](FrameRange frames) {
    std::fill_n(taken.begin() + static_cast<std::ptrdiff_t>(frames.begin), frames.size(), true);
  };
  for (const StateRun& run : runs) take(run.frames);
  for (const std::vector<Swing>& swings : find_oscillations(timeline, angle, brisk)) {
    for (size_t i = 0; i + 1 < swings.size(); ++i) {
      const float side = std::copysign(1.F, swings[i].size);
      const FrameRange whole{swings[i].frames.begin, swings[i + 1].frames.end};
      const auto values = std::span(angle).subspan(whole.begin, whole.size());
      const auto peak = std::ranges::max_element(values, {}, [&](float v) { return side * v; });
      const size_t top = whole.begin + (peak - values.begin());
      if (side * *peak < threshold || is_movement(top)) continue;
      const auto is_free = [&](size_t frame) {
        return !taken[frame] && side * angle[frame] > -threshold / 4;
      };
      const TimeSpan span = timeline.span(whole);
      for (const FrameRange part :
           timeline.runs(timeline.frames({span.start - kEasing, span.end + kEasing}), is_free)) {
        if (top < part.begin || top >= part.end) continue;
        runs.push_back(
            {part, side > 0 ? 1 : 2, sigmoid((side * *peak - threshold) / (threshold / 8))});
        take(part);
      }
    }
  }
}

AnnotatorInfo declare() {
  const auto held = [](std::string id, std::string description, LabelInfo above, LabelInfo below) {
    return TierInfo{.id = std::move(id),
                    .description = std::move(description),
                    .labels = {std::move(above), std::move(below)},
                    .facial = false,
                    .measures = held_measures()};
  };
  return {.id = "head_pose",
          .description = "The positions that the head takes, held or brisk",
          // The last puts `head_move` before these tiers.
          .needs = {from_rest(0), from_rest(1), from_rest(2), "shake_strength"},
          .tiers = {held("head_yaw", "A turn, against the signer's rest pose",
                         {"left", "Turned to the signer's left"},
                         {"right", "Turned to the signer's right"}),
                    held("head_pitch", "Up or down, against the signer's rest pose",
                         {"up", "Chin raised"}, {"down", "Chin lowered"}),
                    held("head_roll", "A tilt, against the signer's rest pose",
                         {"left", "Tilted to the signer's left"},
                         {"right", "Tilted to the signer's right"})},
          .parameters = {{"yaw", "degrees", "The least turn that counts", 12, 1, 60},
                         {"pitch", "degrees", "The least pitch that counts", 9, 1, 45},
                         {"roll", "degrees", "The least tilt that counts", 8, 1, 45},
                         {"min_ms", "ms", "The shortest event", 300, 0, 5000}}};
}

class HeadPose final : public Annotator {
 public:
  HeadPose() : Annotator(declare()) {}

  void add_tiers(const Recording& recording, const Parameters& parameters,
                 Annotations& annotations) const override {
    const Timeline& timeline = recording.timeline();
    const Milliseconds shortest = parameters.time("min_ms");
    for (size_t axis = 0; axis < kAngles.size(); ++axis) {
      const TierInfo& tier = info().tiers[axis];
      const Series& angle = annotations.signal(from_rest(axis));
      const float threshold = parameters[std::string(kAngles[axis])];
      std::vector<StateRun> runs = decode_states(
          timeline, beyond_threshold(blur(timeline, angle, kHoldBlur), threshold, threshold / 8),
          shortest);
      std::erase_if(runs, [&](const StateRun& run) {
        return timeline.span(run.frames).duration() < shortest;
      });
      const Tier& movements = annotations.tier("head_move");
      const auto is_movement = [&](size_t frame) {
        return axis_of(movements.at(timeline.start(frame))) == axis;
      };
      add_brisk_turns(timeline, angle, is_movement, threshold, runs);
      annotations.tiers.push_back(
          complete_tier(tier.id, held_events(timeline, runs, tier.labels, shortest, angle),
                        timeline, recording.seen.sight(FacePart::kHead)));
    }
  }
};

}  // namespace

AnnotatorPtr make_head_pose() { return std::make_shared<HeadPose>(); }

}  // namespace facetier
