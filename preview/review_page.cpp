#include "preview/review_page.h"

#include <numeric>

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/media/crop.h"
#include "preview/review/page_template.h"

namespace facetier {
namespace {

constexpr int kPanelSide = 320;
/// A curve's values are whole numbers, with this many steps across its usual range.
constexpr float kCurveSteps = 1000;

Json panel_data(const Panel& panel) {
  const cv::Rect& area = panel.area;
  return {{"area", {area.x, area.y, area.width, area.height}},
          {"signer", panel.close_up ? Json(*panel.close_up) : Json()},
          {"gain", panel.gains ? Json(fmt::to_string(panel.gains->shape)) : Json()}};
}

Json curve_data(const SignerAnnotations& signer, const SignalInfo& signal) {
  Json steps = Json::array();
  for (const float value : signer.annotations.signal(signal.id)) {
    const float share = (value - signal.low) / (signal.high - signal.low);
    steps.push_back(std::isfinite(share) ? Json(std::lround(kCurveSteps * share)) : Json());
  }
  return {{"name", signer.qualified(signal.id)},
          {"low", signal.low},
          {"high", signal.high},
          {"steps", std::move(steps)}};
}

Json tier_data(const Tier& tier) {
  Json events = Json::array();
  for (const Event& event : tier.events) {
    const Json percent =
        is_known(event.confidence) ? Json(std::lround(1000 * event.confidence) / 10) : Json();
    events.push_back({event.span.start, event.span.end, valid_utf8(event.value), percent,
                      is_unseen(event.label()) ? 1 : 0});
  }
  return {{"name", valid_utf8(tier.id)}, {"events", std::move(events)}};
}

std::string percent_encoded(std::string_view name) {
  std::string url;
  for (const char byte : name) url += fmt::format("%{:02X}", static_cast<unsigned char>(byte));
  return url;
}

/// With no "<" left in it, nothing in a label or a file name can end the element that holds it.
std::string inert(const Json& data) {
  std::string text;
  for (const char letter : data.dump()) {
    if (letter == '<') text += "\\u003c";
    else text += letter;
  }
  return text;
}

}  // namespace

std::string ReviewPage::html() const {
  const Timeline& timeline = signers.at(0).timeline;
  std::vector<Milliseconds> intervals(timeline.size());
  for (size_t i = 0; i < intervals.size(); ++i) intervals[i] = timeline.start(i);
  std::adjacent_difference(intervals.begin(), intervals.end(), intervals.begin());

  Json data{{"title", valid_utf8(title)},
            {"video", percent_encoded(video)},
            {"origin", time_origin},
            {"intervals", intervals},
            {"duration", timeline.end(timeline.size() - 1)},
            {"curveSteps", kCurveSteps},
            {"tiers", Json::array()}};
  for (const Panel& panel : panels) data["panels"].push_back(panel_data(panel));
  for (const Tier& tier : tiers) data["tiers"].push_back(tier_data(tier));
  for (const SignerAnnotations& signer : signers) {
    Json own = Json::array();
    for (const SignalInfo& signal : curves) own.push_back(curve_data(signer, signal));
    data["signers"].push_back({{"name", signer.name}, {"curves", std::move(own)}});
  }

  constexpr std::string_view kSlot = "{{data}}";
  std::string page(review_page_template());
  return page.replace(page.find(kSlot), kSlot.size(), inert(data));
}

std::vector<Panel> review_panels(const TrackInfo& track, size_t signers,
                                 std::span<const float> gains) {
  const int width = std::min(kPanelSide * track.image_width / track.image_height, 2 * kPanelSide);
  const cv::Rect scene({}, even_size({std::max(width, 2), kPanelSide}));
  std::vector<Panel> panels{{scene}};
  for (size_t signer = 0; signer < signers; ++signer) {
    cv::Rect area(scene.width, static_cast<int>(signer) * kPanelSide, kPanelSide, kPanelSide);
    panels.push_back({area, signer});
    for (const float gain : gains) {
      area.x += kPanelSide;
      panels.push_back({area, signer, Gains{gain, gain}});
    }
  }
  return panels;
}

}  // namespace facetier
