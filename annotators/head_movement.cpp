#include <fmt/format.h>

#include "core/annotation/annotator.h"
#include "core/annotation/tier_building.h"
#include "core/timeline/swings.h"
#include "core/timeline/turning_points.h"

namespace facetier {
namespace {

/// Slower than this is the turn that a shake may ride on.
constexpr Milliseconds kTrendRadius = 450;

/// A swing is a little smaller once the stillness at its ends is cut off.
constexpr float kKeptSwing = 0.8F;

AnnotatorInfo declare() {
  return {.id = "head_movement",
          .description = "Nods, shakes and other movements of the head, from its turning points",
          .needs = {"yaw", "pitch", "roll", "head_size"},
          .tiers = {{.id = "head_move",
                     .description = "A movement of the head that returns to where it began",
                     .labels = {{"nod", "Down and up once"},
                                {"nodding", "Down and up repeatedly"},
                                {"shake", "From side to side"},
                                {"tilting", "Tilting from shoulder to shoulder"},
                                {"thrust", "Forward and back"},
                                {"pull", "Backward and forward again"}},
                     .facial = false,
                     .measures =
                         {{"turns", "Changes of direction"},
                          {"range",
                           "From extreme to extreme: degrees, or % of size for thrust and pull"},
                          {"mean_swing", "From one turning point to the next, in the same unit"},
                          {"turns_per_second", "Turns over the event's duration"},
                          {"cycles_per_second", "Swings there and back over the event's duration"},
                          {"peak_velocity", "The same unit per second"}}}},
          .parameters = {
              {"min_swing", "degrees", "The least swing of a repeated movement", 1.4, 0.5, 30},
              {"min_speed", "degrees a second",
               "The slowest swing, unless the swings keep a steady beat", 12, 0, 200},
              {"min_nod", "degrees", "The least depth of a single nod", 5, 1, 45},
              {"min_thrust", "%", "The least change of size in a thrust or pull", 5, 1, 50},
              {"max_swing_ms", "ms", "The longest swing", 700, 100, 3000},
              {"max_pause_ms", "ms", "The longest pause between swings", 300, 0, 3000}}};
}

/// A stretch of swings on one axis that would make a movement, if no other axis explains it better.
struct Candidate {
  const char* label;
  const Series* series;
  FrameRange frames;
  float least_swing;
  /// Without this many, it is no such movement.
  size_t least_swings;
  /// Where two overlap, the higher takes the frames.
  float priority;
  float confidence;
};

float travel(const Series& series, FrameRange frames) {
  float sum = 0;
  for (size_t i = frames.begin + 1; i < frames.end; ++i) sum += std::abs(series[i] - series[i - 1]);
  return sum;
}

class MovementFinder {
 public:
  MovementFinder(const Timeline& timeline, const Parameters& parameters,
                 const Annotations& annotations)
      : timeline_(timeline), parameters_(parameters) {
    for (const char* signal : {"yaw", "pitch", "roll"}) {
      const Series& angle = annotations.signal(signal);
      angles_.push_back(&angle);
      ripples_.push_back(combine(std::minus{}, angle, blur(timeline, angle, kTrendRadius)));
    }
    size_ = blur(timeline, annotations.signal("head_size"), 120);
  }

  std::vector<Event> find() {
    constexpr std::array kRepeated{"shake", "nodding", "tilting"};
    for (size_t axis = 0; axis < kRepeated.size(); ++axis) {
      add_rotations(axis, kRepeated[axis]);
      add_ripples(axis, kRepeated[axis]);
    }
    add_thrusts();

    std::ranges::stable_sort(candidates_, std::greater{}, &Candidate::priority);
    std::vector<bool> taken(timeline_.size());
    std::vector<Event> events;
    for (const Candidate& candidate : candidates_) {
      for (const FrameRange part :
           timeline_.runs(candidate.frames, [&](size_t frame) { return !taken[frame]; })) {
        if (turning_points(*candidate.series, part, kKeptSwing * candidate.least_swing).size() <=
            candidate.least_swings)
          continue;
        std::fill_n(taken.begin() + static_cast<std::ptrdiff_t>(part.begin), part.size(), true);
        events.push_back(describe(candidate, part));
      }
    }
    return events;
  }

 private:
  [[nodiscard]] SwingLimits limits(float least_size, float most_size_ratio) const {
    return {least_size, parameters_.time("max_swing_ms"), parameters_.time("max_pause_ms"),
            most_size_ratio, parameters_["min_speed"]};
  }

  /// How much an axis moves to and fro, against the liveliest other one.
  [[nodiscard]] float dominance(size_t axis, FrameRange frames) const {
    float others = 1e-3F;
    for (size_t other = 0; other < ripples_.size(); ++other) {
      if (other != axis) others = std::max(others, travel(ripples_[other], frames));
    }
    return travel(ripples_[axis], frames) / others;
  }

  void propose(const char* label, size_t axis, const Series& series,
               std::span<const Swing> swings) {
    constexpr float kLeastDominance = 0.8F;
    const FrameRange frames{swings.front().frames.begin, swings.back().frames.end};
    const float lead = dominance(axis, frames);
    if (lead < kLeastDominance) return;
    const float least = parameters_["min_swing"];
    const float distance = travel(series, frames);
    const float confidence =
        sigmoid(2 * std::log(lead / kLeastDominance) + std::log(distance / (4 * least)));
    // The head bobs along with most signs, but seldom goes from side to side without meaning to.
    const float priority = (axis == 0 ? 3 * lead : lead) * std::sqrt(distance);
    // The angle itself is preferred to its ripple, since it gives the true range.
    candidates_.push_back({label, &series, frames, least, std::min<size_t>(swings.size(), 3),
                           &series == angles_[axis] ? priority : priority / 2, confidence});
  }

  /// A shake dies away quickly, while nods that differ much in size are separate movements.
  void add_rotations(size_t axis, const char* repeated) {
    const Series& angle = *angles_[axis];
    for (const auto& swings : find_oscillations(
             timeline_, angle, limits(parameters_["min_swing"], axis == 0 ? 4.5F : 2.5F))) {
      const bool is_pitch = axis == 1;
      const bool dips_first = swings[0].size < 0;
      if (swings.size() >= (is_pitch && !dips_first ? 4U : 3U)) {
        propose(repeated, axis, angle, swings);
      } else if (is_pitch && (dips_first || swings.size() == 3)) {
        const auto dip = std::span(swings).last(2);
        if (-dip[0].size >= parameters_["min_nod"]) propose("nod", axis, angle, dip);
      }
    }
  }

  /// Movements on top of a turn. Taking the trend from a single bump leaves small false swings on
  /// both sides of it, so these must be more, and more alike.
  void add_ripples(size_t axis, const char* repeated) {
    for (const auto& swings :
         find_oscillations(timeline_, ripples_[axis], limits(parameters_["min_swing"], 2))) {
      if (swings.size() >= 5) propose(repeated, axis, ripples_[axis], swings);
    }
  }

  void add_thrusts() {
    const float least = parameters_["min_thrust"];
    SwingLimits held = limits(least, 2.5F);
    held.longest_pause *= 3;
    held.least_speed = 0;
    for (const auto& swings : find_oscillations(timeline_, size_, held)) {
      for (size_t i = 0; i + 1 < swings.size(); i += 2) {
        const FrameRange frames{swings[i].frames.begin, swings[i + 1].frames.end};
        const float distance = travel(size_, frames);
        candidates_.push_back({swings[i].size > 0 ? "thrust" : "pull", &size_, frames, least, 2,
                               3 * std::sqrt(distance),
                               sigmoid(2 * std::log(distance / (2 * least)))});
      }
    }
  }

  [[nodiscard]] Event describe(const Candidate& candidate, FrameRange frames) const {
    const Kinematics motion =
        kinematics(timeline_, *candidate.series, frames, kKeptSwing * candidate.least_swing);
    const TimeSpan span = timeline_.span(frames);
    const double seconds = static_cast<double>(span.duration()) / 1000;
    return {.span = span,
            .value = candidate.label,
            .confidence = candidate.confidence,
            .measures = {{"turns", motion.turns},
                         {"range", motion.range},
                         {"mean_swing", motion.mean_swing},
                         {"turns_per_second", motion.turns / seconds},
                         {"cycles_per_second", (motion.turns + 1) / (2 * seconds)},
                         {"peak_velocity", motion.peak_velocity}}};
  }

  const Timeline& timeline_;
  const Parameters& parameters_;
  std::vector<const Series*> angles_;
  /// The angles less their trend.
  std::vector<Series> ripples_;
  Series size_;

  std::vector<Candidate> candidates_;
};

class HeadMovement final : public Annotator {
 public:
  HeadMovement() : Annotator(declare()) {}

  void add_tiers(const Recording& recording, const Parameters& parameters,
                 Annotations& annotations) const override {
    const Timeline& timeline = recording.timeline();
    if (timeline.is_coarse()) {
      annotations.warnings.push_back(fmt::format(
          "at {:.0f} frames a second, small quick shakes and nods can be missed", timeline.rate()));
    }
    const std::vector<Event> events =
        timeline.is_too_coarse() ? std::vector<Event>()
                                 : MovementFinder(timeline, parameters, annotations).find();
    annotations.tiers.push_back(
        complete_tier("head_move", events, timeline,
                      for_quick_events(recording.seen.sight(FacePart::kHead), timeline, events)));
  }
};

}  // namespace

AnnotatorPtr make_head_movement() { return std::make_shared<HeadMovement>(); }

}  // namespace facetier
