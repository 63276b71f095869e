#include "core/timeline/series.h"

#include <array>

namespace facetier {
namespace {

/// Weighted sums of the powers of time, and of the values times those powers, around one frame.
/// Time is in radii and values are relative to the frame's own.
struct Neighbourhood {
  std::array<double, 5> times{};
  std::array<double, 3> values{};

  void add(double time, double value) {
    double term = (1 - time * time) * (1 - time * time);
    for (size_t power = 0; power < times.size(); ++power, term *= time) {
      times[power] += term;
      if (power < values.size()) values[power] += term * value;
    }
  }

  /// The height and slope of the best parabola; of the best line if there are too few frames.
  [[nodiscard]] std::pair<double, double> fit() const {
    constexpr double kSingular = 1e-9;
    const auto [s0, s1, s2, s3, s4] = times;
    const auto [v0, v1, v2] = values;
    const double a = s2 * s4 - s3 * s3;
    const double b = s2 * s3 - s1 * s4;
    const double c = s1 * s3 - s2 * s2;
    if (const double determinant = s0 * a + s1 * b + s2 * c; determinant > kSingular) {
      return {(a * v0 + b * v1 + c * v2) / determinant,
              (b * v0 + (s0 * s4 - s2 * s2) * v1 + (s1 * s2 - s0 * s3) * v2) / determinant};
    }
    const double determinant = s0 * s2 - s1 * s1;
    return {0, determinant > kSingular ? (s0 * v1 - s1 * v0) / determinant : 0};
  }
};

template <class Evaluate>
Series filter(const Timeline& timeline, const Series& series, Milliseconds radius,
              Evaluate evaluate) {
  Series result(series.size(), kUnknown);
  radius = std::max<Milliseconds>(radius, 1);
  const double per_radius = 1 / static_cast<double>(radius);
  for (const FrameRange run : known_runs(timeline, series)) {
    size_t first = run.begin;
    for (size_t frame = run.begin; frame < run.end; ++frame) {
      const Milliseconds now = timeline.start(frame);
      while (timeline.start(first) <= now - radius) ++first;
      Neighbourhood around;
      for (size_t i = first; i < run.end && timeline.start(i) < now + radius; ++i) {
        around.add(static_cast<double>(timeline.start(i) - now) * per_radius,
                   series[i] - series[frame]);
      }
      result[frame] = static_cast<float>(evaluate(around, series[frame]));
    }
  }
  return result;
}

}  // namespace

std::vector<FrameRange> known_runs(const Timeline& timeline, const Series& series) {
  return timeline.runs([&](size_t frame) { return is_known(series[frame]); });
}

Series smooth(const Timeline& timeline, const Series& series, Milliseconds radius) {
  return filter(timeline, series, radius,
                [](const Neighbourhood& around, float own) { return own + around.fit().first; });
}

Series velocity(const Timeline& timeline, const Series& series, Milliseconds radius) {
  // A slope needs the neighbouring frames, however far apart frames are.
  radius = std::max(radius, timeline.interval() * 3 / 2);
  return filter(timeline, series, radius, [&](const Neighbourhood& around, float /*own*/) {
    return around.fit().second * 1000 / static_cast<double>(radius);
  });
}

Series blur(const Timeline& timeline, const Series& series, Milliseconds radius) {
  return filter(timeline, series, radius, [](const Neighbourhood& around, float own) {
    return own + around.values[0] / around.times[0];
  });
}

}  // namespace facetier
