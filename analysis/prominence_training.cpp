#include "analysis/prominence_training.h"

#include <map>

namespace facetier {
namespace {

template <class Predicate>
FocusContrast contrast(std::span<const ProminenceExample> examples, Predicate counts) {
  FocusContrast means;
  for (const ProminenceExample& example : examples) {
    if (counts(example.position))
      (example.focal ? means.focal : means.non_focal).add(example.curves, example.duration);
  }
  return means;
}

ProminenceModel model_of(const FocusContrast& means) {
  return ProminenceModel::fit(means.non_focal.mean(), means.focal.mean());
}

float distance(const Series& one, const Series& other) {
  return std::sqrt(mean(combine([](float a, float b) { return (a - b) * (a - b); }, one, other)));
}

std::vector<std::string> reported_positions(std::span<const ProminenceExample> examples) {
  struct Count {
    std::string name;
    size_t order = 0;
    std::array<size_t, 2> spans{};
  };
  std::map<std::string, Count> counts;
  for (const ProminenceExample& example : examples) {
    ++counts.try_emplace(example.position, Count{example.position, counts.size()})
          .first->second.spans[example.focal ? 1 : 0];
  }
  const auto rarer_kind = [](const Count& count) { return std::ranges::min(count.spans); };
  std::vector<Count> ranked;
  for (const auto& [name, count] : counts) {
    if (rarer_kind(count) > 0) ranked.push_back(count);
  }
  std::ranges::stable_sort(ranked, std::greater{}, rarer_kind);
  ranked.resize(std::min(ranked.size(), ProminenceTraining::kMostPositions));
  std::ranges::sort(ranked, {}, &Count::order);
  std::vector<std::string> names(ranked.size());
  std::ranges::transform(ranked, names.begin(), &Count::name);
  return names;
}

}  // namespace

void LipMeans::add(const LipCurves& curves, Milliseconds span_duration) {
  for (size_t signal = 0; signal < curves.size(); ++signal) signals[signal].add(curves[signal]);
  duration += span_duration;
}

LipCurves LipMeans::mean() const { return {signals[0].mean(), signals[1].mean()}; }

ProminenceTraining::ProminenceTraining(std::span<const ProminenceExample> examples)
    : means(contrast(examples, [](const std::string&) { return true; })), model(model_of(means)) {
  for (const std::string& name : reported_positions(examples)) {
    Position position{name, contrast(examples, [&](const auto& other) { return other == name; })};
    const FocusContrast rest = contrast(examples, [&](const auto& other) { return other != name; });
    const bool enough = std::min(rest.focal.count(), rest.non_focal.count()) >= kLeastExamples;
    const LipCurves plain = position.means.non_focal.mean();
    const LipCurves real = position.means.focal.mean();
    for (size_t signal = 0; signal < real.size(); ++signal) {
      position.distances[signal] = {
          distance(plain[signal], real[signal]),
          distance(model.predict(plain)[signal], real[signal]),
          enough ? distance(model_of(rest).predict(plain)[signal], real[signal]) : kUnknown};
    }
    positions.push_back(std::move(position));
  }
}

}  // namespace facetier
