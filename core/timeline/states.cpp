#include "core/timeline/states.h"

namespace facetier {
namespace {

/// No single frame can outweigh the odds of this.
constexpr float kLeastProbability = 1e-3F;

/// Viterbi's algorithm, with one cost for any change.
Eigen::VectorXi likeliest_path(const Timeline& timeline, const StateProbabilities& probabilities,
                               FrameRange run, float change_cost) {
  const auto length = static_cast<Eigen::Index>(run.size());
  Eigen::MatrixXi came_from(probabilities.rows(), length);
  // Half a change at either end: a state that the range cuts short needs less evidence, but some.
  Eigen::ArrayXf edge = Eigen::ArrayXf::Constant(probabilities.rows(), change_cost / 2);
  edge[0] = 0;
  Eigen::ArrayXf costs = edge;
  for (Eigen::Index i = 0; i < length; ++i) {
    const size_t frame = run.begin + i;
    const auto duration = static_cast<float>(timeline.end(frame) - timeline.start(frame));
    int best = 0;
    const float least = costs.minCoeff(&best);
    for (int state = 0; state < costs.size(); ++state) {
      const float staying = costs[state] - least;
      came_from(state, i) = staying <= change_cost ? state : best;
      const float probability = probabilities(state, static_cast<Eigen::Index>(frame));
      costs[state] =
          std::min(staying, change_cost) - duration * std::log(probability + kLeastProbability);
    }
  }
  Eigen::VectorXi path(length);
  (costs + edge).minCoeff(&path[length - 1]);
  for (Eigen::Index i = length - 1; i > 0; --i) path[i - 1] = came_from(path[i], i);
  return path;
}

}  // namespace

std::vector<StateRun> decode_states(const Timeline& timeline,
                                    const StateProbabilities& probabilities,
                                    Milliseconds switch_cost) {
  const auto known = [&](size_t frame) {
    return is_known(probabilities(0, static_cast<Eigen::Index>(frame)));
  };
  std::vector<StateRun> runs;
  for (const FrameRange range : timeline.runs(known)) {
    const Eigen::VectorXi path =
        likeliest_path(timeline, probabilities, range, static_cast<float>(switch_cost));
    for (Eigen::Index begin = 0, end = 0; begin < path.size(); begin = end) {
      while (end < path.size() && path[end] == path[begin]) ++end;
      if (path[begin] == 0) continue;
      const auto first = static_cast<Eigen::Index>(range.begin) + begin;
      runs.push_back(
          {.frames = {range.begin + begin, range.begin + end},
           .state = path[begin],
           .confidence = probabilities.row(path[begin]).segment(first, end - begin).mean()});
    }
  }
  return runs;
}

StateProbabilities beyond_threshold(const Series& series, float threshold, float softness) {
  StateProbabilities probabilities(3, series.size());
  for (Eigen::Index frame = 0; frame < probabilities.cols(); ++frame) {
    const float above = sigmoid((series[frame] - threshold) / softness);
    const float below = sigmoid((-series[frame] - threshold) / softness);
    probabilities.col(frame) << 1 - above - below, above, below;
  }
  return probabilities;
}

}  // namespace facetier
