#include "analysis/contours.h"

namespace facetier {
namespace {

float value_at(const Timeline& timeline, const Series& series, double moment) {
  const auto whole = static_cast<Milliseconds>(std::floor(moment));
  const size_t next = timeline.frames({whole + 1, whole + 1}).begin;
  if (next == 0 || moment > static_cast<double>(timeline.end(next - 1))) return kUnknown;
  const size_t frame = next - 1;
  const auto start = static_cast<double>(timeline.start(frame));
  // A span that ends just where the face is lost still has its last value.
  if (!is_known(series[frame]))
    return moment == start && timeline.continues(frame) ? series[frame - 1] : kUnknown;
  if (next == timeline.size() || !timeline.continues(next) || !is_known(series[next]))
    return series[frame];
  const double share = (moment - start) / (static_cast<double>(timeline.start(next)) - start);
  return std::lerp(series[frame], series[next], static_cast<float>(share));
}

double moment_at(TimeSpan span, double share) {
  return static_cast<double>(span.start) + share * static_cast<double>(span.duration());
}

/// As shares of the span, kept within it and in order.
std::vector<double> places_of(TimeSpan span, std::span<const TimeSpan> inner) {
  std::vector<double> places;
  Milliseconds last = span.start;
  for (const TimeSpan& one : inner) {
    for (const Milliseconds boundary : {one.start, one.end}) {
      last = std::clamp(boundary, last, span.end);
      places.push_back(static_cast<double>(last - span.start) /
                       static_cast<double>(std::max<Milliseconds>(span.duration(), 1)));
    }
  }
  return places;
}

}  // namespace

Series contour(const Timeline& timeline, const Series& series, const Moments& moments) {
  Series values(moments.size());
  std::ranges::transform(moments, values.begin(),
                         [&](double moment) { return value_at(timeline, series, moment); });
  return values;
}

Moments normalised_moments(TimeSpan span, int points) {
  Moments moments(points);
  for (int point = 0; point < points; ++point)
    moments[point] = moment_at(span, point / (points - 1.0));
  return moments;
}

void Registration::add(TimeSpan span, std::span<const TimeSpan> inner) {
  const std::vector<double> places = places_of(span, inner);
  Group& group = groups_[inner.size()];
  group.places.resize(places.size());
  ++group.spans;
  for (size_t i = 0; i < places.size(); ++i)
    group.places[i] += (places[i] - group.places[i]) / static_cast<double>(group.spans);
}

Moments Registration::moments(TimeSpan span, std::span<const TimeSpan> inner, int points) const {
  const auto with_ends = [](std::vector<double> places) {
    places.insert(places.begin(), 0);
    places.push_back(1);
    return places;
  };
  const std::vector<double> own = with_ends(places_of(span, inner));
  const std::vector<double> common = with_ends(groups_.at(inner.size()).places);
  Moments moments(points);
  size_t piece = 0;
  for (int point = 0; point < points; ++point) {
    const double time = point / (points - 1.0);
    while (piece + 2 < common.size() && common[piece + 1] < time) ++piece;
    const double width = common[piece + 1] - common[piece];
    const double share = width > 0 ? (time - common[piece]) / width : 0;
    moments[point] = moment_at(span, std::lerp(own[piece], own[piece + 1], share));
  }
  return moments;
}

}  // namespace facetier
