#include "commands/measure/contour_time.h"

#include "core/base/error.h"

namespace facetier {

void ContourOptions::check() const {
  if (points != 0 && (points < 2 || points > 1001))
    throw UsageError("--points must lie between 2 and 1001, or be 0 for no contours");
  if (!anchor.empty() && anchor != "start" && anchor != "end")
    throw UsageError("--anchor takes start or end, not '{}'", anchor);
  if (step < 1 || step > 60'000) throw UsageError("--step-ms must lie between 1 and 60000");
  if (align.empty() && !align_values.empty()) throw UsageError("--align-value needs --align");
}

std::vector<TimeSpan> ContourTime::inner(TimeSpan span, const OverlapIndex* align) const {
  std::vector<TimeSpan> spans;
  if (align == nullptr) return spans;
  for (const Event* event : align->overlapping(span)) {
    if (is_chosen(*event, options_.align_values)) spans.push_back(event->span);
  }
  return spans;
}

void ContourTime::add(TimeSpan span, const OverlapIndex* align) {
  if (!registers()) return;
  if (const auto spans = inner(span, align); !spans.empty()) registration_.add(span, spans);
}

std::optional<ContourTime::Sampling> ContourTime::sample(TimeSpan span, const OverlapIndex* align,
                                                         TimeSpan filmed) const {
  const std::vector<TimeSpan> spans =
      options_.align.empty() ? std::vector{span} : inner(span, align);
  if (spans.empty()) return std::nullopt;
  if (registers()) return Sampling{0, registration_.moments(span, spans, options_.points)};
  if (!anchored()) return Sampling{0, normalised_moments(span, options_.points)};

  const Milliseconds anchor = options_.anchor == "start" ? spans.front().start : spans.back().end;
  const auto steps_to = [&](Milliseconds moment) {
    return static_cast<double>(moment - anchor) / static_cast<double>(options_.step);
  };
  Sampling sampling{std::llround(std::ceil(steps_to(std::max(span.start, filmed.start))))};
  for (Milliseconds moment = anchor + sampling.first * options_.step;
       moment <= std::min(span.end, filmed.end); moment += options_.step)
    sampling.moments.push_back(static_cast<double>(moment));
  return sampling;
}

double ContourTime::time(std::int64_t point) const {
  return anchored() ? static_cast<double>(point * options_.step)
                    : static_cast<double>(point) / (options_.points - 1);
}

std::pair<std::int64_t, std::int64_t> ContourTime::plotted() const {
  constexpr int kMostSteps = 500;
  return anchored() ? std::pair(-kMostSteps, kMostSteps) : std::pair(0, options_.points - 1);
}

void ContourTime::describe(Chart& chart) const {
  for (auto [point, last] = plotted(); point <= last; ++point) chart.x.push_back(time(point));
  if (anchored()) {
    const bool start = options_.anchor == "start";
    chart.x_label = fmt::format(
        "ms from the {} of the {}", options_.anchor,
        options_.align.empty() ? "span" : (start ? "first " : "last ") + options_.align);
    return;
  }
  chart.x_label =
      registers() ? "time, aligned on " + options_.align : "time, as a share of the span";
  const auto& groups = registration_.groups();
  if (groups.empty()) return;
  const auto& [count, group] =
      *std::ranges::max_element(groups, {}, [](const auto& one) { return one.second.spans; });
  for (size_t i = 0; i < count; ++i)
    chart.shaded.emplace_back(group.places[2 * i], group.places[2 * i + 1]);
  chart.notes.push_back(
      groups.size() == 1
          ? fmt::format("Grey: the annotations of {}.", options_.align)
          : fmt::format("Grey: the annotations of {} in the spans that have {}. Spans with another "
                        "number are aligned among themselves.",
                        options_.align, count));
}

}  // namespace facetier
