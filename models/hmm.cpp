#include "models/hmm.h"

#include <algorithm>

#include "models/eigen_json.h"
#include "models/packed_matrix.h"

namespace facetier {
namespace {

using Eigen::Index;

constexpr int kStates = Hmms::kStates;
constexpr float kImpossible = -1e30F;

/// Viterbi's recursion, over some models side by side.
class Trellis {
 public:
  explicit Trellis(const Eigen::VectorXf& stays)
      : paths(Eigen::VectorXf::Constant(stays.size(), kImpossible)),
        stay_(stays.array().log()),
        leave_((1 - stays.array()).log()) {}

  /// One step. A model is entered at the score `entry(model)`. `moved` is told each state whose
  /// best path now comes from the state before, the last state first.
  template <class Entry, class Moved>
  void advance(const float* likelihoods, Entry entry, Moved moved) {
    for (Index state = paths.size() - 1; state >= 0; --state) {
      const float coming = state % kStates == 0 ? entry(state / kStates) : leaving(state - 1);
      const float staying = paths[state] + stay_[state];
      if (coming > staying) moved(state);
      paths[state] = std::max(coming, staying) + likelihoods[state];
    }
  }

  [[nodiscard]] float leaving(Index state) const { return paths[state] + leave_[state]; }
  /// The score of leaving each model's last state.
  [[nodiscard]] Eigen::VectorXf exits() const {
    return (paths + leave_)(Eigen::seq(kStates - 1, paths.size() - 1, kStates));
  }

  /// The score of the best path into each state.
  Eigen::VectorXf paths;

 private:
  Eigen::VectorXf stay_;
  Eigen::VectorXf leave_;
};

auto only_at_start(Index step) {
  return [step](Index /*model*/) { return step == 0 ? 0 : kImpossible; };
}

}  // namespace

Eigen::MatrixXf Hmms::Stream::log_likelihoods(const Eigen::MatrixXf& features) const {
  const Eigen::MatrixXf projected = axes * features;
  Eigen::MatrixXf likelihoods = means.transpose() * projected;
  likelihoods.colwise() -= (means.colwise().squaredNorm().transpose() / 2).eval();
  return likelihoods;
}

Eigen::MatrixXf Hmms::log_likelihoods(const Observations& observations,
                                      const Eigen::VectorXf& weights) const {
  Eigen::MatrixXf sum;
  for (Index i = 0; i < weights.size(); ++i) {
    if (weights[i] == 0) continue;
    if (sum.size() == 0) sum.setZero(stays.size(), observations[i].cols());
    sum += weights[i] * streams[i].log_likelihoods(observations[i]);
  }
  return sum;
}

Eigen::VectorXf Hmms::path_scores(const Eigen::MatrixXf& likelihoods) const {
  Trellis trellis(stays);
  for (Index step = 0; step < likelihoods.cols(); ++step)
    trellis.advance(likelihoods.col(step).data(), only_at_start(step), [](Index) {});
  return trellis.exits();
}

Eigen::VectorXf Hmms::fits(const Eigen::MatrixXf& likelihoods) const {
  const float rest =
      likelihoods.bottomRows(stays.size() - kStates * words).colwise().maxCoeff().sum();
  return (path_scores(likelihoods).head(words).array() - rest) /
         static_cast<float>(likelihoods.cols());
}

std::vector<int> Hmms::align(const Eigen::MatrixXf& likelihoods, int model) const {
  const int first = kStates * model;
  Trellis trellis(stays.segment<kStates>(first));
  Eigen::ArrayXXi moves = Eigen::ArrayXXi::Zero(kStates, likelihoods.cols());
  for (Index step = 0; step < likelihoods.cols(); ++step) {
    trellis.advance(likelihoods.col(step).data() + first, only_at_start(step),
                    [&](Index state) { moves(state, step) = state > 0 ? 1 : 0; });
  }
  std::vector<int> states(likelihoods.cols());
  int state = kStates - 1;
  for (Index step = likelihoods.cols() - 1; step >= 0; --step) {
    states[step] = first + state;
    state -= moves(state, step);
  }
  return states;
}

std::vector<Hmms::Passage> Hmms::decode(const Eigen::MatrixXf& likelihoods, float word_cost) const {
  Trellis trellis(stays);
  trellis.paths.tail(stays.size() - kStates * words).setZero();
  // When each state's best path entered its model, and the best model to end with each step.
  std::vector<Index> entered(stays.size());
  std::vector<Passage> endings;
  float best = 0;
  for (Index step = 0; step < likelihoods.cols(); ++step) {
    trellis.advance(
        likelihoods.col(step).data(),
        [&](Index model) { return model < words ? best - word_cost : best; },
        [&](Index state) { entered[state] = state % kStates == 0 ? step : entered[state - 1]; });
    int model = 0;
    best = trellis.exits().maxCoeff(&model);
    endings.push_back({model, entered[kStates * model + kStates - 1], step + 1});
  }

  Index last = 0;
  trellis.paths.maxCoeff(&last);
  std::vector<Passage> passages;
  const auto last_model = static_cast<int>(last / kStates);
  if (last_model < words && last % kStates == kStates - 1)
    passages.push_back({last_model, entered[last], likelihoods.cols()});
  for (Index end = entered[last]; end > 0; end = endings[end - 1].begin) {
    if (endings[end - 1].word < words) passages.push_back(endings[end - 1]);
  }
  std::ranges::reverse(passages);
  return passages;
}

void to_json(nlohmann::json& json, const Hmms& hmms) {
  json = {{"words", hmms.words}, {"stays", hmms.stays}, {"streams", nlohmann::json::array()}};
  for (const Hmms::Stream& stream : hmms.streams) {
    json["streams"].push_back(
        {{"axes", pack_matrix(stream.axes)}, {"means", pack_matrix(stream.means)}});
  }
}

void from_json(const nlohmann::json& json, Hmms& hmms) {
  json.at("words").get_to(hmms.words);
  json.at("stays").get_to(hmms.stays);
  const Index states = hmms.stays.size();
  bool sound = hmms.words > 0 && states % kStates == 0 && states / kStates > hmms.words &&
               hmms.stays.minCoeff() > 0 && hmms.stays.maxCoeff() < 1;
  hmms.streams.clear();
  for (const nlohmann::json& stored : json.at("streams")) {
    const Hmms::Stream& stream = hmms.streams.emplace_back(
        Hmms::Stream{unpack_matrix(stored.at("axes")), unpack_matrix(stored.at("means"))});
    sound &= stream.means.rows() == stream.axes.rows() &&
             (stream.axes.cols() == 0 || stream.means.cols() == states);
  }
  if (!sound) throw std::runtime_error("its hidden Markov models do not fit together");
}

}  // namespace facetier
