#include "core/training/state_training.h"

#include <set>

#include "models/even_picks.h"

namespace facetier {
namespace {

constexpr size_t kKeptOfRareState = 100;

/// The frames with all of the signals, thinned.

Examples gather_examples(std::span<const LabelledFrames* const> recordings,
                         std::span<const std::string> labels, const StateRecipe& recipe) {
  const std::vector<std::string>& features = recipe.signals;
  struct Sample {
    const LabelledFrames* recording;
    size_t frame;
  };
  std::vector<std::vector<Sample>> by_state(labels.size() + 1);
  size_t total = 0;
  for (const LabelledFrames* recording : recordings) {
    if (!has_features(*recording->signals, features)) continue;
    std::vector<const Series*> columns;
    columns.reserve(features.size());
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
    const size_t share =
        samples.size() * recipe.most_examples / std::max(total, recipe.most_examples);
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

std::optional<Classifier> fit_states(std::span<const LabelledFrames* const> recordings,
                                     std::span<const std::string> labels,
                                     const StateRecipe& recipe) {
  const Examples examples = gather_examples(recordings, labels, recipe);
  if (std::set(examples.classes.begin(), examples.classes.end()).size() < 2) return std::nullopt;
  const SvmOptions options =
      recipe.curved
          ? SvmOptions{.cost = 2, .gamma = 0.5F / static_cast<float>(recipe.signals.size())}
          : SvmOptions{.cost = 1};
  return Classifier::fit(examples, static_cast<int>(labels.size()) + 1, options);
}

}  // namespace facetier
