#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <vector>

namespace facetier {

/// A sample in slices, such as the histograms of its parts: a column for each.
using Slices = Eigen::MatrixX<std::uint8_t>;

/// Nearest neighbours with pairwise voting. Each pair of classes holds a vote on the slices that
/// best tell those two apart. Most wins decide, and a tie goes to the nearest class template.
struct Neighbours {
  struct Example {
    const Slices* slices = nullptr;
    int label = 0;
  };

  /// Each slice is kept as a few discriminants, whose axes lie here side by side.
  Eigen::MatrixXf axes;
  /// For each class, its examples and their mean: a column each, with the slices end to end.
  std::vector<Eigen::MatrixXf> members;
  Eigen::MatrixXf templates;

  /// A class without examples never wins.
  static Neighbours fit(std::span<const Example> examples, int class_count);

  [[nodiscard]] bool takes(Eigen::Index slice_size, Eigen::Index slice_count) const;

  /// 0 for the winner. For each other class, below 0 by as much as it loses to the winner.
  [[nodiscard]] Eigen::VectorXf scores(const Slices& sample) const;
};

void to_json(nlohmann::json& json, const Neighbours& neighbours);
void from_json(const nlohmann::json& json, Neighbours& neighbours);

}  // namespace facetier
