#include "core/timeline/steady.h"

#include <Eigen/SparseCholesky>

namespace facetier {
namespace {

using Sparse = Eigen::SparseMatrix<double>;

/// In milliseconds: over these times, an error of slope and a bend cost as much as one of level.
constexpr double kSlopeTime = 30;
constexpr double kBendTime = 14;

/// Adds to a cost the weighted square of a sum over neighbouring frames.
template <int kCount>
void add_square(Sparse& cost, Eigen::Index first, const Eigen::Vector<double, kCount>& terms,
                double weight) {
  for (int row = 0; row < kCount; ++row) {
    for (int column = 0; column < kCount; ++column)
      cost.coeffRef(first + row, first + column) += weight * terms[row] * terms[column];
  }
}

void steady_run(const Timeline& timeline, const Trust& trust, FrameRange run,
                std::span<Series* const> series) {
  const auto count = static_cast<Eigen::Index>(run.size());
  Sparse straying(count, count);
  Sparse bending(count, count);
  straying.reserve(Eigen::VectorXi::Constant(count, 3));
  bending.reserve(Eigen::VectorXi::Constant(count, 5));
  const auto length = [&](size_t frame) {
    return static_cast<double>(timeline.end(frame) - timeline.start(frame));
  };
  for (Eigen::Index i = 0; i < count; ++i) {
    const size_t frame = run.begin + i;
    const double after = length(frame);
    straying.coeffRef(i, i) += after * trust.level[frame];
    if (i + 1 == count) break;
    add_square<2>(straying, i, {-kSlopeTime / after, kSlopeTime / after},
                  after * std::min(trust.change[frame], trust.change[frame + 1]));
    if (i == 0) continue;
    const double before = length(frame - 1);
    add_square<3>(bending, i - 1, {1 / before, -1 / before - 1 / after, 1 / after},
                  std::pow(kBendTime, 4) * 2 / (before + after));
  }
  const Eigen::SimplicialLDLT<Sparse, Eigen::Lower, Eigen::NaturalOrdering<int>> solver(straying +
                                                                                        bending);
  for (Series* one : series) {
    auto values = Eigen::VectorXf::Map(&(*one)[run.begin], count);
    if (values.hasNaN()) continue;
    const Eigen::VectorXd excess = solver.solve(bending * values.cast<double>());
    values -= excess.cast<float>();
  }
}

}  // namespace

void steady(const Timeline& timeline, const Trust& trust, std::span<Series* const> series) {
  for (const FrameRange run : known_runs(timeline, trust.level)) {
    if (run.size() > 2) steady_run(timeline, trust, run, series);
  }
}

}  // namespace facetier
