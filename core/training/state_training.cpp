#include "core/training/state_training.h"

#include <set>

#include "models/even_picks.h"

namespace facetier {
namespace {

/// Neighbouring frames are near copies, and libsvm's time grows with the square of their number.
constexpr size_t kMostExamples = 3000;
constexpr size_t kKeptOfRareState = 100;

/// The frames with all of these features, thinned to a few thousand. State 1 is the first label.

Examples gather_examples(std::span<const LabelledFrames* const> recordings,
                         std::span<const std::string> labels,
                         std::span<const std::string> features) {
  struct Sample {
    const LabelledFrames* recording;
    size_t frame;
  };
  std::vector<std::vector<Sample>> by_state(labels.size() + 1);
  size_t total = 0;
  for (const LabelledFrames* recording : recordings) {
    if (!has_features(*recording->signals, features)) continue;
    std::vector<const Series*> columns;
    for (const std::string& id : features) columns.push_back(&recording->signals->signal(id));
    for (const auto& [frame, label] : recording->frames) {
      const auto found = std::ranges::find(labels, label);
      const auto is_missing = [at = frame](const Series* column) {
        return !is_known((*column)[at]);
      };
      if (std::ranges::any_of(columns, is_missing) || (found == labels.end() && !label.empty()))
        continue;
      by_state[label.empty() ? 0 : 1 + found - labels.begin()].push_back({recording, frame});
      ++total;
    }
  }

  Examples examples;
  std::vector<float> values;
  for (int state = 0; state < std::ssize(by_state); ++state) {
    const std::vector<Sample>& samples = by_state[state];
    const size_t share = samples.size() * kMostExamples / std::max(total, kMostExamples);
    for (const auto [recording, frame] : even_picks(samples, std::max(share, kKeptOfRareState))) {
      for (const std::string& id : features)
        values.push_back(recording->signals->signal(id)[frame]);
      examples.classes.push_back(state);
      examples.groups.push_back(recording->signer);
    }
  }
  examples.features =
      Eigen::MatrixXf::Map(values.data(), std::ssize(features), std::ssize(examples.classes));
  return examples;
}

}  // namespace

bool fit_state_model(StateModel& model, std::span<const LabelledFrames* const> recordings,
                     bool curved) {
  const Examples examples = gather_examples(recordings, model.labels, model.features);
  if (std::set(examples.classes.begin(), examples.classes.end()).size() < 2) return false;
  const SvmOptions options =
      curved ? SvmOptions{.cost = 2, .gamma = 0.5F / static_cast<float>(model.features.size())}
             : SvmOptions{.cost = 1};
  model.classifier = Classifier::fit(examples, static_cast<int>(model.labels.size()) + 1, options);
  return true;
}

}  // namespace facetier
