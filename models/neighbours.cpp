#include "models/neighbours.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "models/discriminant.h"
#include "models/packed_matrix.h"

namespace facetier {
namespace {

using Eigen::Index;

constexpr Index kMostAxes = 4;
constexpr Index kNearest = 3;
/// The share of the slices that a vote uses.
constexpr float kTellingShare = 0.37F;
/// Only the classes with the nearest templates vote, so that the cost does not grow with the square
/// of their number.
constexpr size_t kMostVoters = 8;
/// Examples kept over all classes, but at least so many of each.
constexpr Index kMostMembers = 800;
constexpr Index kLeastMembers = 12;
constexpr float kUnopposed = 3;

/// The discriminants of one slice, scaled so that every slice varies alike within a class.
Eigen::MatrixXf slice_axes(std::span<const Neighbours::Example> examples,
                           const Eigen::VectorXf& counts, Index slice, Index count) {
  const Index size = examples[0].slices->rows();
  Eigen::MatrixXf samples(size, std::ssize(examples));
  Eigen::MatrixXf means = Eigen::MatrixXf::Zero(size, counts.size());
  for (Index i = 0; i < samples.cols(); ++i) {
    samples.col(i) = examples[i].slices->col(slice).cast<float>();
    means.col(examples[i].label) += samples.col(i) / counts[examples[i].label];
  }
  const Eigen::VectorXf centre = samples.rowwise().mean();
  for (Index i = 0; i < samples.cols(); ++i) samples.col(i) -= means.col(examples[i].label);
  const Eigen::MatrixXf apart =
      (means.colwise() - centre) * (counts / counts.sum()).cwiseSqrt().asDiagonal();

  const Eigen::MatrixXf within = samples * samples.transpose() / counts.sum();
  Eigen::MatrixXf steadied = within;
  const float ridge = 1 + 2 * static_cast<float>(size) / counts.sum();
  steadied.diagonal().array() += ridge * within.diagonal().mean() + 1;
  const Eigen::MatrixXf axes = discriminant_axes(steadied, apart * apart.transpose(), count);
  return axes / std::sqrt((axes * within).cwiseProduct(axes).sum() + 1e-3F);
}

Eigen::VectorXf reduce(const Eigen::MatrixXf& axes, const Slices& sample) {
  const Eigen::MatrixXf values = sample.cast<float>();
  Eigen::MatrixXf reduced(axes.cols() / sample.cols(), sample.cols());
  for (Index slice = 0; slice < sample.cols(); ++slice) {
    reduced.col(slice).noalias() =
        axes.middleCols(slice * reduced.rows(), reduced.rows()).transpose() * values.col(slice);
  }
  return reduced.reshaped();
}

/// The pairs over one sample.
class PairVotes {
 public:
  PairVotes(const Neighbours& model, const Slices& sample)
      : model_(model), slices_(sample.cols()), sample_(reduce(model.axes, sample)) {
    for (const Eigen::MatrixXf& members : model.members)
      squares_.emplace_back((members.colwise() - sample_).cwiseAbs2());
  }

  /// Above 0 if the sample's nearest neighbours in `one` are nearer than those in `other`.
  [[nodiscard]] float margin(int one, int other) const {
    if (squares_[other].size() == 0) return kUnopposed;
    const Eigen::VectorXf chosen = telling_slices(one, other);
    return std::log(distance(other, chosen) / distance(one, chosen));
  }

  [[nodiscard]] float template_distance(int label) const {
    return (model_.templates.col(label) - sample_).squaredNorm();
  }

 private:
  /// 1 for the values of the slices in which the two templates differ most, and else 0.
  [[nodiscard]] Eigen::VectorXf telling_slices(int one, int other) const {
    const Eigen::VectorXf difference = model_.templates.col(one) - model_.templates.col(other);
    const Index width = difference.size() / slices_;
    const Eigen::RowVectorXf gaps = difference.reshaped(width, slices_).colwise().squaredNorm();
    Eigen::RowVectorXf ranked = gaps;
    const auto last = ranked.begin() + static_cast<Index>(kTellingShare * slices_);
    std::nth_element(ranked.begin(), last, ranked.end(), std::greater{});
    const Eigen::MatrixXf chosen = (gaps.array() >= *last).cast<float>().replicate(width, 1);
    return chosen.reshaped();
  }

  [[nodiscard]] float distance(int label, const Eigen::VectorXf& chosen) const {
    Eigen::VectorXf distances = squares_[label].transpose() * chosen;
    const Index count = std::min(kNearest, distances.size());
    std::partial_sort(distances.begin(), distances.begin() + count, distances.end());
    return distances.head(count).mean() + 1e-3F;
  }

  const Neighbours& model_;
  Index slices_;
  Eigen::VectorXf sample_;
  std::vector<Eigen::MatrixXf> squares_;
};

}  // namespace

Neighbours Neighbours::fit(std::span<const Example> examples, int class_count) {
  std::vector<std::vector<const Slices*>> classes(class_count);
  Eigen::VectorXf counts = Eigen::VectorXf::Zero(class_count);
  for (const auto& [slices, label] : examples) {
    classes[label].push_back(slices);
    ++counts[label];
  }
  const Slices& first = *examples[0].slices;
  const Index width = std::clamp<Index>(class_count - 1, 1, std::min(kMostAxes, first.rows()));
  Neighbours model;
  model.axes.resize(first.rows(), width * first.cols());
  for (Index slice = 0; slice < first.cols(); ++slice) {
    model.axes.middleCols(slice * width, width) =
        slice_axes(examples, counts, slice, width).transpose();
  }

  model.templates.setZero(model.axes.cols(), class_count);
  for (int label = 0; label < class_count; ++label) {
    const Index count = std::ssize(classes[label]);
    const Index kept = std::min(count, std::max(kMostMembers / class_count, kLeastMembers));
    Eigen::MatrixXf& members = model.members.emplace_back(model.axes.cols(), kept);
    for (Index i = 0; i < count; ++i) {
      const Eigen::VectorXf reduced = reduce(model.axes, *classes[label][i]);
      model.templates.col(label) += reduced / static_cast<float>(count);
      members.col(i * kept / count) = reduced;
    }
  }
  return model;
}

bool Neighbours::takes(Index slice_size, Index slice_count) const {
  return axes.rows() == slice_size && axes.cols() > 0 && axes.cols() % slice_count == 0;
}

Eigen::VectorXf Neighbours::scores(const Slices& sample) const {
  const PairVotes pairs(*this, sample);
  std::vector<std::pair<float, int>> voters;
  for (int label = 0; label < std::ssize(members); ++label) {
    if (members[label].size() > 0) voters.emplace_back(pairs.template_distance(label), label);
  }
  std::ranges::sort(voters);
  voters.resize(std::min(voters.size(), kMostVoters));

  std::vector<int> votes(voters.size());
  for (size_t i = 0; i < voters.size(); ++i) {
    for (size_t j = i + 1; j < voters.size(); ++j)
      ++votes[pairs.margin(voters[i].second, voters[j].second) >= 0 ? i : j];
  }
  // The first of equals has the nearest template.
  const int winner = voters[std::ranges::max_element(votes) - votes.begin()].second;

  Eigen::VectorXf scores(members.size());
  for (int label = 0; label < scores.size(); ++label)
    scores[label] = label == winner ? 0 : -std::max(pairs.margin(winner, label), 1e-3F);
  return scores;
}

void to_json(nlohmann::json& json, const Neighbours& neighbours) {
  json = {{"axes", pack_matrix(neighbours.axes)},
          {"templates", pack_matrix(neighbours.templates)},
          {"members", nlohmann::json::array()}};
  for (const Eigen::MatrixXf& members : neighbours.members)
    json["members"].push_back(pack_matrix(members));
}

void from_json(const nlohmann::json& json, Neighbours& neighbours) {
  neighbours = {unpack_matrix(json.at("axes")), {}, unpack_matrix(json.at("templates"))};
  const Index size = neighbours.axes.cols();
  bool sound = size > 0 && neighbours.templates.rows() == size;
  for (const nlohmann::json& members : json.at("members"))
    sound &= neighbours.members.emplace_back(unpack_matrix(members)).rows() == size;
  sound &=
      std::ranges::any_of(neighbours.members, [](const auto& kept) { return kept.size() > 0; });
  if (!sound || neighbours.templates.cols() != std::ssize(neighbours.members))
    throw std::runtime_error("its nearest neighbours do not fit together");
}

}  // namespace facetier
