#include "analysis/prominence.h"

#include <Eigen/Cholesky>

#include "core/base/json.h"

namespace facetier {
namespace {

constexpr JsonFormat kFormat{ProminenceModel::kFormatName, 1};
constexpr Milliseconds kFade = 80;

struct Limits {
  /// A value this small is the tracker's noise.
  double noise;
  double least_gain;
  double most_gain;
};
constexpr std::array<Limits, kProminenceSignals.size()> kLimits{{{0.5, 0, 4}, {0.01, 0.5, 1.5}}};

double time_of(size_t point, const Series& curve) {
  return static_cast<double>(point) / static_cast<double>(curve.size() - 1);
}

ProminenceModel::Polynomial fit_quotient(const Series& non_focal, const Series& focal,
                                         double noise) {
  constexpr int kTerms = ProminenceModel::kDegree + 1;
  using Vector = Eigen::Matrix<double, kTerms, 1>;
  Eigen::Matrix<double, kTerms, kTerms> normal = decltype(normal)::Zero();
  Vector moments = Vector::Zero();
  for (size_t i = 0; i < focal.size(); ++i) {
    Vector powers;
    for (int power = 0; power < kTerms; ++power) powers[power] = std::pow(time_of(i, focal), power);
    const bool known = is_known(non_focal[i] + focal[i]);
    const double plain = known ? non_focal[i] : 0;
    normal += (plain * plain + noise * noise) * powers * powers.transpose();
    moments += ((known ? plain * focal[i] : 0) + noise * noise) * powers;
  }
  ProminenceModel::Polynomial polynomial{};
  Eigen::Map<Vector>(polynomial.data()) = normal.ldlt().solve(moments);
  return polynomial;
}

}  // namespace

ProminenceModel ProminenceModel::fit(const LipCurves& non_focal, const LipCurves& focal) {
  ProminenceModel model;
  for (size_t signal = 0; signal < focal.size(); ++signal)
    model.polynomials[signal] =
        fit_quotient(non_focal[signal], focal[signal], kLimits[signal].noise);
  return model;
}

float ProminenceModel::gain(size_t signal, double time) const {
  double value = 0;
  for (int power = kDegree; power >= 0; --power) value = value * time + polynomials[signal][power];
  return static_cast<float>(
      std::clamp(value, kLimits[signal].least_gain, kLimits[signal].most_gain));
}

LipCurves ProminenceModel::predict(LipCurves non_focal) const {
  for (size_t signal = 0; signal < non_focal.size(); ++signal) {
    Series& curve = non_focal[signal];
    for (size_t i = 0; i < curve.size(); ++i) curve[i] *= gain(signal, time_of(i, curve));
  }
  return non_focal;
}

LipCurves ProminenceModel::gains(const Timeline& timeline, std::span<const TimeSpan> spans) const {
  LipCurves curves;
  curves.fill(Series(timeline.size(), 1));
  // A frame follows the span that it is in, or else the nearest.
  std::vector<Milliseconds> nearest(timeline.size(), kFade);
  for (const TimeSpan& span : spans) {
    if (span.duration() <= 0) continue;
    const FrameRange frames = timeline.frames({span.start - kFade, span.end + kFade});
    for (size_t frame = frames.begin; frame < frames.end; ++frame) {
      const Milliseconds now = timeline.start(frame);
      const Milliseconds within = std::clamp(now, span.start, span.end);
      if (std::abs(now - within) > nearest[frame]) continue;
      nearest[frame] = std::abs(now - within);
      const double time =
          static_cast<double>(within - span.start) / static_cast<double>(span.duration());
      for (size_t signal = 0; signal < curves.size(); ++signal) {
        curves[signal][frame] =
            std::lerp(gain(signal, time), 1.F, static_cast<float>(nearest[frame]) / kFade);
      }
    }
  }
  return curves;
}

std::string ProminenceModel::text() const {
  Json content;
  for (size_t signal = 0; signal < polynomials.size(); ++signal)
    content[kProminenceSignals[signal]] = polynomials[signal];
  return kFormat.write(content);
}

ProminenceModel ProminenceModel::load(const std::filesystem::path& file) {
  return kFormat.read(file, [](const Json& content) {
    ProminenceModel model;
    for (size_t signal = 0; signal < model.polynomials.size(); ++signal) {
      const Json& terms = content.at(kProminenceSignals[signal]);
      if (terms.size() != kDegree + 1) throw std::runtime_error("a polynomial needs six terms");
      terms.get_to(model.polynomials[signal]);
    }
    return model;
  });
}

}  // namespace facetier
