#include "core/training/pose_training.h"

#include <numeric>

#include "core/base/parallel.h"
#include "models/even_picks.h"
#include "models/folds.h"

namespace facetier {
namespace {

using Angle = float HeadAngles::*;
using Eigen::VectorXf;

constexpr int kChoiceFolds = 3;
/// libsvm's time grows with the square of their number.
constexpr size_t kMostExamples = 3000;
/// A smaller gain from the skin mask is chance, and not worth its sensitivity to hands and light.
constexpr float kLeastSkinGain = 0.02F;

struct Recipe {
  int components;
  float angle_unit;
  SvmOptions svr;
};
constexpr Recipe kYawRecipe{20, 15, {.cost = 5, .gamma = 0.3F, .tolerance = 4}};
constexpr Recipe kPitchRecipe{30, 10, {.cost = 3, .gamma = 0.1F, .tolerance = 3}};
constexpr Recipe kAllPointsRecipe{30, 40, {.cost = 30, .gamma = 0.12F, .tolerance = 2}};
/// Estimates whose spread is nearer than this to the labels' are left as they are.
constexpr float kHarmlessShrinkage = 1.06F;

float deviation(const VectorXf& values) {
  return std::sqrt((values.array() - values.mean()).square().mean());
}

float covariance(const VectorXf& a, const VectorXf& b) {
  return ((a.array() - a.mean()) * (b.array() - b.mean())).mean();
}

AngleModel fit_angle(std::span<const PoseExample> examples, Angle angle,
                     const PoseFeatures& features, const PoseTrainingOptions& options) {
  // Each face counts also in a mirror, so that left and right are treated alike.
  std::vector<PoseEvidence> seen;
  std::vector<float> wanted;
  for (const PoseExample& example : examples) {
    if (!is_known(example.labels.*angle)) continue;
    seen.insert(seen.end(), {example.evidence, example.evidence.in_mirror()});
    wanted.insert(wanted.end(), {example.labels.*angle,
                                 (angle == &HeadAngles::yaw ? -1.F : 1.F) * example.labels.*angle});
  }
  const auto table = [&](auto column) {
    Eigen::MatrixXf matrix(column(seen[0]).size(), seen.size());
    for (Eigen::Index i = 0; i < matrix.cols(); ++i) matrix.col(i) = column(seen[i]);
    return matrix;
  };
  const VectorXf labels = VectorXf::Map(wanted.data(), std::ssize(wanted));
  const VectorXf rigid =
      VectorXf::NullaryExpr(labels.size(), [&](Eigen::Index i) { return seen[i].angles.*angle; });

  const Recipe& rigid_recipe = angle == &HeadAngles::yaw ? kYawRecipe : kPitchRecipe;
  const Recipe& recipe = options.all_points ? kAllPointsRecipe : rigid_recipe;
  AngleModel model{.features = features, .angle_unit = recipe.angle_unit};
  model.pca =
      Pca::fit(table([&](const PoseEvidence& e) { return features.of(e); }), recipe.components);
  model.slope = covariance(rigid, labels) / covariance(rigid, rigid);
  const Eigen::MatrixXf inputs = table([&](const PoseEvidence& e) { return model.encode(e); });
  model.svr = Svm::regression(inputs, labels - model.slope * rigid, recipe.svr);

  // A regression on noisy labels shrinks toward their mean, which would make every nod too small.
  const VectorXf estimates = model.slope * rigid + model.svr.evaluate(inputs);
  float gain = deviation(labels) / deviation(estimates);
  if (gain < kHarmlessShrinkage) gain = 1;
  // The geometry, if anything, reads too little of a movement.
  if (options.geometric_zero && model.slope > 0) gain = std::max(gain, 1 / model.slope);
  const float level = options.geometric_zero ? rigid.mean() : labels.mean();
  model.slope *= gain;
  model.svr.weights *= gain;
  model.svr.bias = gain * (model.svr.bias - estimates.mean()) + level;
  return model;
}

/// Calls `test(training examples, numbers of the others)` for each fold of people.
template <class Test>
void for_each_fold(std::span<const PoseExample> examples, std::span<const int> folds, Test test) {
  for_each_index(std::ranges::max(folds) + 1, [&](size_t number) {
    const auto fold = static_cast<int>(number);
    std::vector<PoseExample> training;
    for (const int i : fold_members(folds, fold, false)) training.push_back(examples[i]);
    if (!training.empty()) test(training, fold_members(folds, fold, true));
  });
}

std::vector<PoseExample> labelled(std::span<const PoseExample> examples, Angle angle) {
  std::vector<PoseExample> kept;
  std::ranges::copy_if(examples, std::back_inserter(kept),
                       [&](const PoseExample& e) { return is_known(e.labels.*angle); });
  return even_picks(kept, kMostExamples);
}

AngleModel choose_and_fit(std::span<const PoseExample> all, Angle angle,
                          const PoseTrainingOptions& options) {
  const std::vector<PoseExample> examples = labelled(all, angle);
  PoseFeatures features{{rigid_points().begin(), rigid_points().end()}};
  if (options.all_points) {
    features.points.resize(kLandmarkCount);
    std::iota(features.points.begin(), features.points.end(), 0);
  }
  if (examples.empty()) throw std::invalid_argument("too few people have labels for both angles");
  std::erase_if(features.points,
                [&](int point) { return examples[0].evidence.upright.col(point).hasNaN(); });

  std::vector<int> people(examples.size());
  std::ranges::transform(examples, people.begin(), &PoseExample::person);
  const std::vector<int> folds = assign_folds(people, kChoiceFolds);
  const auto error = [&](bool skin) {
    std::vector<float> errors(examples.size(), kUnknown);
    for_each_fold(examples, folds, [&](const auto& training, const std::vector<int>& others) {
      const AngleModel model =
          fit_angle(training, angle, {features.points, skin}, {.all_points = options.all_points});
      for (const int i : others) {
        const PoseEvidence& evidence = examples[i].evidence;
        errors[i] = std::abs(model.estimate(evidence, evidence.angles.*angle).total() -
                             examples[i].labels.*angle);
      }
    });
    return mean(errors);
  };
  features.skin =
      examples[0].evidence.skin.size() > 0 && error(true) < (1 - kLeastSkinGain) * error(false);
  return fit_angle(examples, angle, features, options);
}

}  // namespace

AngleScore AngleScore::of(std::span<const float> estimates, std::span<const float> labels) {
  std::vector<Eigen::Index> known;
  for (Eigen::Index i = 0; i < std::ssize(labels); ++i) {
    if (is_known(estimates[i] + labels[i])) known.push_back(i);
  }
  if (known.empty()) return {};
  const VectorXf given = VectorXf::Map(estimates.data(), std::ssize(estimates))(known);
  const VectorXf wanted = VectorXf::Map(labels.data(), std::ssize(labels))(known);
  return {known.size(), (given - wanted).cwiseAbs().mean(),
          covariance(given, wanted) / (deviation(given) * deviation(wanted)),
          deviation(given) / deviation(wanted)};
}

PoseModel train_pose_model(std::span<const PoseExample> examples,
                           const PoseTrainingOptions& options) {
  return {choose_and_fit(examples, &HeadAngles::yaw, options),
          choose_and_fit(examples, &HeadAngles::pitch, options)};
}

std::vector<HeadAngles> cross_validate_pose(std::span<const PoseExample> examples,
                                            std::span<const int> folds,
                                            const PoseTrainingOptions& options) {
  std::vector<HeadAngles> estimates(examples.size(), {kUnknown, kUnknown, kUnknown});
  for_each_fold(examples, folds, [&](const auto& training, const std::vector<int>& others) {
    const PoseModel model = train_pose_model(training, options);
    for (const int i : others) estimates[i] = model.estimate(examples[i].evidence);
  });
  return estimates;
}

}  // namespace facetier
