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
  Eigen::Index size = 0;
  for (const LabelledFrames* recording : recordings) {
    if (!has_features(*recording->signals, features)) continue;
    const Eigen::MatrixXf matrix = feature_matrix(*recording->signals, features);
    size = matrix.rows();
    for (const auto& [frame, label] : recording->frames) {
      const auto found = std::ranges::find(labels, label);
      if (matrix.col(static_cast<Eigen::Index>(frame)).hasNaN() ||
          (found == labels.end() && !label.empty()))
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
      for (const std::string& id : features) {
        const auto& vectors = recording->signals->vectors;
        if (!vectors.contains(id)) values.push_back(recording->signals->signal(id)[frame]);
        else
          std::ranges::copy(vectors.at(id).col(static_cast<Eigen::Index>(frame)),
                            std::back_inserter(values));
      }
      examples.classes.push_back(state);
      examples.groups.push_back(recording->signer);
    }
  }
  examples.features = Eigen::MatrixXf::Map(values.data(), size, std::ssize(examples.classes));
  return examples;
}

}  // namespace

std::optional<Classifier> fit_states(std::span<const LabelledFrames* const> recordings,
                                     std::span<const std::string> labels,
                                     const StateRecipe& recipe) {
  const Examples examples = gather_examples(recordings, labels, recipe);
  if (std::set(examples.classes.begin(), examples.classes.end()).size() < 2) return std::nullopt;
  const auto size = static_cast<float>(examples.features.rows());
  // Distances grow with the number of values, and a linear machine would take that for certainty.
  constexpr float kUsualSize = 24;
  const SvmOptions options = recipe.curved ? SvmOptions{.cost = 2, .gamma = 0.5F / size}
                                           : SvmOptions{.cost = std::min(kUsualSize / size, 1.F)};
  return Classifier::fit(examples, static_cast<int>(labels.size()) + 1, options);
}

}  // namespace facetier
