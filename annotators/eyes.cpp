#include <fmt/format.h>

#include "core/annotation/classified_tier.h"
#include "core/annotation/tier_building.h"
#include "core/timeline/turning_points.h"

namespace facetier {
namespace {

/// Under two frames at common rates, since a blink may last only three.
constexpr Milliseconds kSmoothing = 45;
/// A squint is told from a blink by lasting.
constexpr Milliseconds kHold = 200;
/// A blink's lids are open this long before and after they are lowest.
constexpr Milliseconds kBlinkReach = 400;
/// They do most of their closing within this time; a squint or a look down is slower.
constexpr Milliseconds kClosing = 130;

AnnotatorInfo declare() {
  std::vector<ParameterInfo> parameters = classifier_parameters(100);
  parameters.push_back({"blink_depth", "",
                        "How far the lids close in a blink, as a share of their opening; half of "
                        "it if they are steady",
                        0.4, 0.1, 1});
  parameters.push_back({"max_blink_ms", "ms", "A longer closure is `closed`", 500, 100, 2000});
  return {
      .id = "eyes",
      .description = "Blinks, and how far the eyes are open",
      .needs = {"brow_height"},
      .signals = {{"eye_opening", "x neutral", "Between the lids, of the eyes in sight", 0, 1.5,
                   true},
                  {"eye_opening_right", "x neutral", "Between the right eye's lids", 0, 1.5},
                  {"eye_opening_left", "x neutral", "Between the left eye's lids", 0, 1.5},
                  {"eye_opening_held", "x neutral",
                   "The opening over 0.4 s, which a blink hardly moves", 0, 1.5},
                  {"lower_lid", "% of eye span", "The lower lids, above neutral", -3, 3},
                  {"iris_height", "% of eye span", "The irises, above neutral", -3, 3, false,
                   true}},
      .tiers = {{.id = "eyes",
                 .description = "The eyelids, against the signer's neutral face",
                 .labels = {{"blink", "Closed briefly", "closed"},
                            {"closed", "Closed for longer than a blink"},
                            {"squint", "Narrowed, with the lower lids raised"},
                            {"wide", "Opened wide"}},
                 .measures = held_measures(),
                 // Looking down lowers the irises and both lids; a squint raises the lower ones.
                 .features = {"eye_opening", "eye_opening_held", "lower_lid", "iris_height"},
                 .neutral_name = "open"}},
      .parameters = std::move(parameters),
      .measures = {"eye_opening_right", "eye_opening_left", "lower_lid", "iris_y"}};
}

/// Quick dips of the opening. On small faces and behind glasses the mesh's lids never meet, so a
/// dip is judged against the opening around it.
std::vector<StateRun> find_dips(const Timeline& timeline, const Series& opening, float plain_depth,
                                int state) {
  // Where the eyes are otherwise steady, a shallower dip stands out just as well.
  const float least_depth = std::clamp(5 * robust_deviation(opening), plain_depth / 2, plain_depth);
  std::vector<StateRun> dips;
  for (const FrameRange run : known_runs(timeline, opening)) {
    const std::vector<size_t> points = turning_points(opening, run, 0.7F * least_depth);
    for (size_t i = 1; i + 1 < points.size(); ++i) {
      const size_t bottom = points[i];
      if (opening[bottom] > std::min(opening[points[i - 1]], 1.05F - least_depth)) continue;
      const auto highest = [&](size_t frame, Milliseconds from, Milliseconds to) {
        const FrameRange near =
            timeline.frames({timeline.start(frame) + from, timeline.start(frame) + to + 1});
        const size_t first = std::max(near.begin, points[i - 1]);
        return std::ranges::max(
            std::span(opening).subspan(first, std::min(near.end, points[i + 1] + 1) - first));
      };
      const float before = highest(bottom, -kBlinkReach, 0);
      const float after = highest(bottom, 0, kBlinkReach);
      const float depth = 1 - opening[bottom] / std::max(std::min(before, 1.2F * after), 1e-3F);
      if (depth < least_depth) continue;

      const float edge = std::lerp(opening[bottom], std::min(before, after), 0.55F);
      FrameRange frames{bottom, bottom + 1};
      while (opening[frames.begin - 1] < edge) --frames.begin;
      while (opening[frames.end] < edge) ++frames.end;
      const float lately = std::max(highest(frames.begin, -kClosing, 0), opening[frames.begin - 1]);
      if (lately < std::lerp(opening[bottom], before, 0.8F)) continue;
      dips.push_back({frames, state, sigmoid((depth - least_depth) / 0.08F)});
    }
  }
  return dips;
}

class Eyes final : public Annotator {
 public:
  Eyes() : Annotator(declare()) {}

  void add_signals(const Recording& recording, const Parameters& /*parameters*/,
                   Annotations& annotations) const override {
    auto& signals = annotations.signals;
    const Series& right = signals["eye_opening_right"] =
        recording.ratio(kEyeOpeningRight, kSmoothing);
    const Series& left = signals["eye_opening_left"] = recording.ratio(kEyeOpeningLeft, kSmoothing);
    signals["eye_opening"] =
        combine([](float a, float b) { return mean(std::array{a, b}); }, right, left);
    signals["eye_opening_held"] = blur(recording.timeline(), signals["eye_opening"], kHold);
    signals["lower_lid"] = recording.percent(kLowerLid, kHold);
    signals["iris_height"] = recording.percent(kIrisY, kSmoothing);
  }

  void add_tiers(const Recording& recording, const Parameters& parameters,
                 Annotations& annotations) const override {
    const Timeline& timeline = recording.timeline();
    if (timeline.is_coarse()) {
      annotations.warnings.push_back(fmt::format(
          "at {:.0f} frames a second, blinks can fall between frames", timeline.rate()));
    }
    const Series& opening = annotations.signal("eye_opening");
    const std::vector<Sight> either = recording.seen.sight(FacePart::kEyes);
    ClassifiedStates states("eyes", recording, parameters, annotations, either);
    const std::vector<Sight> sight = where_known(either, states.judged());

    // Closures come first. What the lids pass through on their way is not a squint.
    std::vector<Event> events;
    for (const StateRun& closure : find_closures(timeline, states, opening, parameters)) {
      const bool brief =
          timeline.span(closure.frames).duration() <= parameters.time("max_blink_ms");
      events.push_back(held_event(timeline, closure, brief ? "blink" : "closed", opening, 1));
      states.probabilities
          .middleCols(static_cast<Eigen::Index>(closure.frames.begin), closure.frames.size())
          .setConstant(kUnknown);
    }
    const Milliseconds shortest = parameters.time("min_ms");
    auto runs = states.decode(timeline, shortest / 2);
    std::erase_if(runs, [&](const StateRun& run) { return run.state == closed_state(states); });
    std::ranges::move(held_events(timeline, runs, states.labels, shortest, opening, 1),
                      std::back_inserter(events));
    annotations.tiers.push_back(
        complete_tier("eyes", events, timeline, for_quick_events(sight, timeline, events)));
  }

 private:
  static int closed_state(const ClassifiedStates& states) {
    return 1 + static_cast<int>(std::ranges::find(states.labels, "closed", &LabelInfo::value) -
                                states.labels.begin());
  }

  /// Where the classifier sees closed eyes or the opening dips, joined where the two overlap.
  static std::vector<StateRun> find_closures(const Timeline& timeline,
                                             const ClassifiedStates& states, const Series& opening,
                                             const Parameters& parameters) {
    const int closed = closed_state(states);
    const Series judged_opening =
        combine([](float value, float judged) { return is_known(judged) ? value : kUnknown; },
                opening, states.judged());
    std::vector<StateRun> found =
        find_dips(timeline, judged_opening, parameters["blink_depth"], closed);
    // A long dip that the classifier does not call closed is a squint or a look down.
    std::erase_if(found, [&](const StateRun& dip) {
      return timeline.span(dip.frames).duration() > parameters.time("max_blink_ms");
    });
    std::ranges::copy_if(states.decode(timeline, 20), std::back_inserter(found),
                         [&](const StateRun& run) { return run.state == closed; });
    std::ranges::stable_sort(found, {}, [](const StateRun& run) { return run.frames.begin; });

    std::vector<StateRun> joined;
    for (const StateRun& run : found) {
      if (joined.empty() || joined.back().frames.end <= run.frames.begin) joined.push_back(run);
      joined.back().frames.end = std::max(joined.back().frames.end, run.frames.end);
      joined.back().confidence = std::max(joined.back().confidence, run.confidence);
    }
    return joined;
  }
};

}  // namespace

AnnotatorPtr make_eyes() { return std::make_shared<Eyes>(); }

}  // namespace facetier
