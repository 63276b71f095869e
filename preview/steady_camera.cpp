#include "preview/steady_camera.h"

namespace facetier {
namespace {

// In eye spans.
constexpr float kViewSide = 2.7F;
constexpr float kCentreBelowEyes = 0.35F;
constexpr float kEyeSpansInBox = 2;

/// Glides across the stretches where the face is lost.
Series follow(const Timeline& timeline, Series series, float usual, Milliseconds radius) {
  std::optional<size_t> last;
  for (size_t frame = 0; frame < series.size(); ++frame) {
    if (!is_known(series[frame])) continue;
    for (size_t lost = last ? *last + 1 : 0; lost < frame; ++lost) {
      series[lost] =
          last ? std::lerp(series[*last], series[frame],
                           static_cast<float>(lost - *last) / static_cast<float>(frame - *last))
               : series[frame];
    }
    last = frame;
  }
  std::ranges::fill(std::span(series).subspan(last ? *last + 1 : 0), last ? series[*last] : usual);
  return blur(timeline, series, radius);
}

}  // namespace

// Of a mirror image, the measures have the head's place with the other sign.
SteadyCamera::SteadyCamera(const Observation& seen, const Person& person)
    : x_(follow(seen.timeline, combine([](float x) { return std::abs(x); }, seen.measures[kHeadX]),
                person.box.centre.x(), 160)),
      y_(follow(seen.timeline, seen.measures[kHeadY], person.box.centre.y(), 160)),
      span_(
          follow(seen.timeline, seen.measures[kEyeSpan], person.box.side / kEyeSpansInBox, 1000)) {}

Transform SteadyCamera::image_from_close_up(size_t frame, int pixels) const {
  const float span = span_[frame];
  return image_from_crop({{x_[frame], y_[frame] + kCentreBelowEyes * span}, span}, kViewSide,
                         pixels);
}

}  // namespace facetier
