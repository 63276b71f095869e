#include "core/tracking/classic/band_edges.h"

#include <vector>

namespace facetier {
namespace {

using Eigen::ArrayXd;

/// The odds of an edge between each two rows.
ArrayXd edge_odds(const Cues& cues, const BandEdge& edge, const ArrayXd& places) {
  const auto weigh = [&](const std::array<float, 3>& weights) -> ArrayXd {
    return (cues.matrix() * Eigen::Vector3f(weights.data())).cast<double>();
  };
  const ArrayXd stepping = weigh(edge.step);
  const ArrayXd inside = weigh(edge.below);
  ArrayXd scores = stepping.tail(places.size()) - stepping.head(places.size()) -
                   ((places - edge.place) / edge.place_spread).square() / 2;
  double below = 0;
  for (Eigen::Index i = places.size() - 1; i >= 0; --i) scores[i] += below += inside[i + 1];
  // No place is ruled out, so some order of the edges is always possible.
  constexpr double kLeastScore = -100;
  return (scores - scores.maxCoeff()).max(kLeastScore).exp();
}

}  // namespace

Eigen::VectorXf find_band_edges(const Cues& cues, std::span<const BandEdge> edges) {
  const Eigen::Index count = cues.rows() - 1;
  const ArrayXd rows = ArrayXd::LinSpaced(count, 0, static_cast<double>(count - 1));
  const ArrayXd places = rows - rows.mean();
  std::vector<ArrayXd> own;
  std::vector<ArrayXd> gaps;
  for (const BandEdge& edge : edges) {
    own.push_back(edge_odds(cues, edge, places));
    gaps.emplace_back((-((rows - edge.gap) / edge.gap_spread).square() / 2).exp());
  }

  // The odds of each place given the edges above, and then given those below as well.
  std::vector<ArrayXd> from_above = own;
  for (size_t edge = 1; edge < edges.size(); ++edge) {
    for (Eigen::Index i = 0; i < count; ++i)
      from_above[edge][i] *=
          (from_above[edge - 1].head(i + 1) * gaps[edge].head(i + 1).reverse()).sum();
  }
  Eigen::VectorXf found(edges.size());
  ArrayXd from_below = ArrayXd::Ones(count);
  for (Eigen::Index edge = found.size() - 1; edge >= 0; --edge) {
    const ArrayXd odds = from_above[edge] * from_below;
    found[edge] = static_cast<float>((odds * places).sum() / odds.sum());
    const ArrayXd onward = own[edge] * from_below;
    for (Eigen::Index i = 0; i < count; ++i)
      from_below[i] = (onward.tail(count - i) * gaps[edge].head(count - i)).sum();
  }
  return found;
}

}  // namespace facetier
