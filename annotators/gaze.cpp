#include "core/annotation/annotator.h"
#include "core/annotation/tier_building.h"

namespace facetier {
namespace {

constexpr Milliseconds kSmoothing = 100;
// How far the mesh's iris moves, in % of the eye span, when the eye turns a degree.
constexpr float kSidewaysPerDegree = 0.13F;
constexpr float kUpwardPerDegree = 0.07F;
/// In eye spans, for an opening of twice the neutral.
constexpr float kDropWhenWide = 0.08F;
/// Narrower eyes show too little of the iris.
constexpr float kLeastOpening = 0.45F;
/// In pixels. On a smaller face, a glance moves the iris by less than half a pixel.
constexpr float kLeastEyeSpan = 24;

AnnotatorInfo declare() {
  return {.id = "gaze",
          .description = "Where the signer looks, from the irises and the head together",
          .needs = {"eye_opening", "iris_height"},
          .signals = {{"gaze_x", "degrees",
                       "From the usual gaze, toward the signer's left; approximate", -45, 45, false,
                       true},
                      {"gaze_y", "degrees", "From the usual gaze, upward; approximate", -45, 45,
                       false, true}},
          .tiers = {{.id = "gaze",
                     .description = "Gaze away from where the signer usually looks",
                     .labels = {{"left", "To the signer's left"},
                                {"right", "To the signer's right"},
                                {"up", "Upward"},
                                {"down", "Downward"}},
                     .measures = held_measures()}},
          .parameters = {{"sideways", "degrees", "The least look to a side", 16, 1, 60},
                         {"vertical", "degrees", "The least look up or down", 20, 1, 60},
                         {"min_ms", "ms", "The shortest look", 240, 0, 5000}},
          .measures = {"iris_x", "iris_y"}};
}

class Gaze final : public Annotator {
 public:
  Gaze() : Annotator(declare()) {}

  /// The pose correction has learnt how the eyes counter the head while they stay on the addressee.
  /// So what it leaves is gaze in the room, and a head shake does not move it.
  void add_signals(const Recording& recording, const Parameters& /*parameters*/,
                   Annotations& annotations) const override {
    const Timeline& timeline = recording.timeline();
    const Series span = steady_eye_span(timeline, recording.seen.measures);
    const auto in_degrees = [&](const Series& iris, float per_degree) {
      const auto readable = [&](float offset, float opening, float size) {
        return opening >= kLeastOpening && size >= kLeastEyeSpan ? 100 * offset / per_degree
                                                                 : kUnknown;
      };
      return smooth(timeline, combine(readable, iris, annotations.signal("eye_opening"), span),
                    kSmoothing);
    };
    annotations.signals["gaze_x"] = in_degrees(recording.deviation(kIrisX), kSidewaysPerDegree);
    // Widened eyes make the mesh place the irises too low. A real look down narrows the eyes.
    const auto unwidened = [](float height, float opening) {
      return std::max(height, std::min(height + kDropWhenWide * (opening - 1), 0.F));
    };
    annotations.signals["gaze_y"] = in_degrees(
        combine(unwidened, recording.deviation(kIrisY), annotations.signal("eye_opening")),
        kUpwardPerDegree);
  }

  void add_tiers(const Recording& recording, const Parameters& parameters,
                 Annotations& annotations) const override {
    const Timeline& timeline = recording.timeline();
    const Series& x = annotations.signal("gaze_x");
    const Series& y = annotations.signal("gaze_y");
    const auto odds = [&](const Series& angle, const char* parameter) -> Eigen::Array2Xf {
      const StateProbabilities p =
          beyond_threshold(angle, parameters[parameter], parameters[parameter] / 6);
      return p.bottomRows<2>().array().rowwise() / (p.row(0).array() + 1e-6F);
    };
    StateProbabilities probabilities(5, x.size());
    probabilities << Eigen::RowVectorXf::Ones(std::ssize(x)), odds(x, "sideways").matrix(),
        odds(y, "vertical").matrix();
    probabilities.array().rowwise() /= probabilities.colwise().sum().eval().array();

    const Milliseconds shortest = parameters.time("min_ms");
    const Series away = combine([](float a, float b) { return std::hypot(a, b); }, x, y);
    const TierInfo& tier = info().tiers[0];
    auto events = held_events(timeline, decode_states(timeline, probabilities, shortest / 2),
                              tier.labels, shortest, away);
    annotations.tiers.push_back(
        complete_tier(tier.id, std::move(events), timeline,
                      where_known(recording.seen.sight(FacePart::kEyes), away)));
  }
};

}  // namespace

AnnotatorPtr make_gaze() { return std::make_shared<Gaze>(); }

}  // namespace facetier
