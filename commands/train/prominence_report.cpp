#include "commands/train/prominence_report.h"

#include "commands/report_text.h"
#include "core/base/json.h"

namespace facetier {
namespace {

enum Key : std::uint8_t { kNonFocal, kFocal, kPredicted, kQuotient, kGain };

double mean_duration(const LipMeans& means) {
  return static_cast<double>(means.duration) / static_cast<double>(means.count());
}

LipCurves gain_curves(const ProminenceModel& model) {
  const Series ones(LipMeans::kPoints, 1);
  return model.predict({ones, ones});
}

void add_gain_panels(Chart& chart, const ProminenceTraining& training) {
  const LipCurves plain = training.means.non_focal.mean();
  const LipCurves focal = training.means.focal.mean();
  for (size_t signal = 0; signal < plain.size(); ++signal) {
    // Where the lips are nearly closed, the quotient is noise that would swamp the axis.
    const float least = quantile(plain[signal], 1) / 10;
    const Series quotient =
        combine([&](float above, float below) { return below > least ? above / below : kUnknown; },
                focal[signal], plain[signal]);
    chart.panels.push_back({fmt::format("The gain of {}", kProminenceSignals[signal]),
                            "focal / non-focal",
                            {{kQuotient, quotient}, {kGain, gain_curves(training.model)[signal]}}});
  }
}

}  // namespace

std::string prominence_text(const ProminenceTraining& training) {
  const auto& [non_focal, focal] = training.means;
  std::string text = fmt::format(
      "learnt from {} focal spans of {:.0f} ms and {} non-focal spans of {:.0f} ms on average\n\n"
      "{:<17}",
      focal.count(), mean_duration(focal), non_focal.count(), mean_duration(non_focal),
      "gain at time");
  constexpr std::array kTimes{0.0, 0.25, 0.5, 0.75, 1.0};
  for (const double time : kTimes) text += fmt::format("{:7}", time);
  for (size_t signal = 0; signal < kProminenceSignals.size(); ++signal) {
    text += fmt::format("\n  {:<15}", kProminenceSignals[signal]);
    for (const double time : kTimes)
      text += fmt::format("{:7.2f}", training.model.gain(signal, time));
  }
  constexpr std::string_view kRow = "  {:<15}{:>7}{:>11}{:>11}{:>11}{:>10}\n";
  for (size_t signal = 0; signal < kProminenceSignals.size(); ++signal) {
    text += fmt::format("{}\n{}: distance from the real focal curve (RMS)\n",
                        signal == 0 ? "\n" : "", kProminenceSignals[signal]);
    text +=
        fmt::format(kRow, "position", "focal", "non-focal", "unchanged", "predicted", "left out");
    for (const auto& [name, means, distances] : training.positions) {
      text += fmt::format(kRow, name, means.focal.count(), means.non_focal.count(),
                          score_text(distances[signal].unchanged),
                          score_text(distances[signal].predicted),
                          score_text(distances[signal].left_out));
    }
  }
  return text + '\n';
}

std::string prominence_json(const ProminenceTraining& training) {
  constexpr JsonFormat kFormat{"facetier prominence report", 1};
  const auto counts = [](const FocusContrast& means) {
    return Json{{"focal_spans", means.focal.count()},
                {"non_focal_spans", means.non_focal.count()},
                {"focal_ms", mean_duration(means.focal)},
                {"non_focal_ms", mean_duration(means.non_focal)}};
  };
  Json report = counts(training.means);
  report["positions"] = Json::array();
  for (const auto& [name, means, distances] : training.positions) {
    Json& position = report["positions"].emplace_back(counts(means));
    position["position"] = name;
    for (size_t signal = 0; signal < distances.size(); ++signal) {
      position[kProminenceSignals[signal]] = {{"unchanged", distances[signal].unchanged},
                                              {"predicted", distances[signal].predicted},
                                              {"left_out", distances[signal].left_out}};
    }
  }
  for (size_t signal = 0; signal < kProminenceSignals.size(); ++signal)
    report["gains"][kProminenceSignals[signal]] = gain_curves(training.model)[signal];
  return kFormat.write(report);
}

Chart prominence_chart(const ProminenceTraining& training, std::span<const SignalInfo> signals) {
  const auto counted = [](const LipMeans& means) {
    return fmt::format("(n = {} spans)", means.count());
  };
  Chart chart{
      .title = "Lip movements in focal and non-focal position",
      .notes = {"d: the RMS distance of the predicted from the real focal curve. Bands: 95% "
                "confidence intervals over spans."},
      .keys = {{"non-focal", counted(training.means.non_focal)},
               {"focal", counted(training.means.focal)},
               {"predicted focal", "", true},
               {"quotient of the means"},
               {"fitted gain", "", true}},
      .x_label = "time, as a share of the span",
      .most_columns = 2};
  for (int point = 0; point < LipMeans::kPoints; ++point)
    chart.x.push_back(point / (LipMeans::kPoints - 1.0));
  add_gain_panels(chart, training);
  for (const auto& [name, means, distances] : training.positions) {
    const LipCurves predicted = training.model.predict(means.non_focal.mean());
    for (size_t signal = 0; signal < distances.size(); ++signal) {
      const SignalInfo& info =
          *std::ranges::find(signals, kProminenceSignals[signal], &SignalInfo::id);
      const MeanContour& plain = means.non_focal.signals[signal];
      const MeanContour& focal = means.focal.signals[signal];
      chart.panels.push_back(
          {fmt::format("Position {:.20}: d = {:.2g}", name, distances[signal].predicted),
           fmt::format("{}, {}", info.id, info.unit),
           {{kNonFocal, plain.mean(), plain.margin()},
            {kFocal, focal.mean(), focal.margin()},
            {kPredicted, predicted[signal]}}});
    }
  }
  return chart;
}

}  // namespace facetier
