#pragma once

#include <Eigen/Core>
#include <array>
#include <span>

namespace facetier {

/// Projections of a patch of the face: up to three cues for each of its rows.
using Cues = Eigen::ArrayX3f;

/// What marks the edge between two bands, such as the skin and the upper lip. Weights are log-odds
/// for each cue, and lengths are in rows.
struct BandEdge {
  /// For the cue's rise across the edge.
  std::array<float, 3> step{};
  /// For its sum over the rows below the edge.
  std::array<float, 3> below{};
  /// Where the edge usually lies, from the patch's middle.
  float place = 0;
  float place_spread = 1;
  /// How far it usually lies below the edge before it.
  float gap = 0;
  float gap_spread = 1;
};

/// Where each edge lies, in rows from the middle. This is the mean over all ways to lay the edges
/// in order, each weighted by its odds, so it moves smoothly where the best single one would jump.
Eigen::VectorXf find_band_edges(const Cues& cues, std::span<const BandEdge> edges);

}  // namespace facetier
