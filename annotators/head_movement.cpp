#include <fmt/format.h>

#include "annotators/head_movement/events.h"
#include "annotators/head_movement/model.h"
#include "core/annotation/tier_building.h"

namespace facetier {
namespace {

constexpr const char* kMovementOdds = "head_movement_odds";

AnnotatorInfo declare() {
  return {
      .id = "head_movement",
      .description = "Nods, shakes and other movements of the head",
      .needs = {"yaw", "pitch", "roll", "head_x", "head_y", "head_size"},
      .signals = {{"shake_strength", "degrees",
                   "How far the head swings from side to side, times the chance of a shake", 0, 30},
                  {"nod_strength", "degrees",
                   "How far the head swings down and up, times the chance of a nod", 0, 30}},
      .tiers = {{.id = "head_move",
                 .description = "A movement of the head that returns to where it began",
                 .labels = {{"nod", "Down and up once"},
                            {"nodding", "Down and up repeatedly"},
                            {"shake", "From side to side"},
                            {"tilting", "Tilting from shoulder to shoulder"},
                            {"thrust", "Forward and back"},
                            {"pull", "Backward and forward again"}},
                 .facial = false,
                 .measures = movement_measures()}},
      .parameters = movement_parameters(),
      .vectors = {{kMovementOdds, "The log-odds of a shake, of a nod and of tilting", 3}}};
}

Series strength(const HeadCurves& head, const Eigen::MatrixXf& log_odds, Axis axis) {
  constexpr Milliseconds kRadius = 350;
  const Series power = combine([](float value) { return value * value; }, head.ripple(axis));
  // A sine goes from extreme to extreme by the root of eight times its power.
  return combine(
      [](float mean, float odds) { return std::sqrt(8 * std::abs(mean)) * sigmoid(odds); },
      blur(head.timeline, power, kRadius), log_odds.row(axis));
}

class HeadMovement final : public Annotator {
 public:
  HeadMovement() : Annotator(declare()) {}

  void add_signals(const Recording& recording, const Parameters& /*parameters*/,
                   Annotations& annotations) const override {
    const HeadCurves head = HeadCurves::of(recording.seen, annotations);
    Eigen::MatrixXf& log_odds = annotations.vectors[kMovementOdds];
    if (head.timeline.is_too_coarse()) log_odds.setConstant(3, std::ssize(head.x), kUnknown);
    else log_odds = MovementModel::standard().log_odds(head);
    annotations.signals["shake_strength"] = strength(head, log_odds, kShakeAxis);
    annotations.signals["nod_strength"] = strength(head, log_odds, kNodAxis);
  }

  void add_tiers(const Recording& recording, const Parameters& parameters,
                 Annotations& annotations) const override {
    const Timeline& timeline = recording.timeline();
    if (timeline.is_coarse()) {
      annotations.warnings.push_back(fmt::format(
          "at {:.0f} frames a second, small quick shakes and nods can be missed", timeline.rate()));
    }
    std::vector<Event> events;
    if (!timeline.is_too_coarse()) {
      for (const Movement& movement :
           find_movements(HeadCurves::of(recording.seen, annotations),
                          annotations.vectors.at(kMovementOdds), parameters))
        events.push_back(MovementModel::standard().calibrated(movement));
    }
    annotations.tiers.push_back(
        complete_tier("head_move", events, timeline,
                      for_quick_events(recording.seen.sight(FacePart::kHead), timeline, events)));
  }
};

}  // namespace

AnnotatorPtr make_head_movement() { return std::make_shared<HeadMovement>(); }

}  // namespace facetier
