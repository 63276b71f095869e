#pragma once

#include <array>
#include <filesystem>
#include <span>

#include "core/timeline/series.h"

namespace facetier {

/// The two distances of "Lip movements in non-focal and focal position for visual speech
/// synthesis": between the lips, and between the corners of the mouth.
inline constexpr std::array<std::string_view, 2> kProminenceSignals{"mouth_opening", "mouth_width"};

/// A curve for each of those.
using LipCurves = std::array<Series, kProminenceSignals.size()>;

/// What turns the lip movements of a word into those of the same word in focus.
struct ProminenceModel {
  static constexpr std::string_view kFormatName = "facetier prominence model";
  static constexpr int kDegree = 5;
  /// Of a time from 0 to 1, the constant first.
  using Polynomial = std::array<double, kDegree + 1>;

  std::array<Polynomial, kProminenceSignals.size()> polynomials{{{1}, {1}}};

  /// Fits the quotient of two mean curves of one length. Each time counts by the square of the
  /// non-focal value, and the gain tends to 1 where the lips are closed and there is no quotient.
  static ProminenceModel fit(const LipCurves& non_focal, const LipCurves& focal);

  /// The polynomial's value, kept within what a mouth can do.
  [[nodiscard]] float gain(size_t signal, double time) const;
  [[nodiscard]] LipCurves predict(LipCurves non_focal) const;
  /// For each frame. Beside the spans, the gains return to 1 within 80 ms.
  [[nodiscard]] LipCurves gains(const Timeline& timeline, std::span<const TimeSpan> spans) const;

  [[nodiscard]] std::string text() const;
  static ProminenceModel load(const std::filesystem::path& file);
};

}  // namespace facetier
