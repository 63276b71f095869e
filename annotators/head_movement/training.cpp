#include "annotators/head_movement/training.h"

#include "annotators/head_movement/excerpts.h"
#include "core/base/parallel.h"
#include "models/calibration.h"
#include "models/folds.h"

namespace facetier {
namespace {

using Eigen::Index;
using Eigen::MatrixXf;

constexpr int kFolds = 5;
/// Two for each fold, since one network's judgement of a doubtful movement depends much on chance.
constexpr int kMembers = 2 * kFolds;
constexpr Index kBatchSteps = 2000;

/// The likeliest part of a stretch counts as its movement. Some stretches have none, so the less
/// likely even that part is, the less it teaches.
void add_errors_somewhere(const TaughtMotion::Somewhere& stretch, const MatrixXf& log_odds,
                          MatrixXf& errors) {
  constexpr Index kShortest = 10;
  constexpr float kWeight = 2;
  constexpr float kHopeless = 0.03F;
  const Index length = std::min(kShortest, stretch.count);
  const auto part = [&](auto& series, Index first) {
    return series.row(stretch.axis).segment(first, length);
  };
  Index best = stretch.first;
  for (Index first = best; first + length <= stretch.first + stretch.count; ++first) {
    if (part(log_odds, first).sum() > part(log_odds, best).sum()) best = first;
  }
  const float chance = sigmoid(part(log_odds, best).mean());
  part(errors, best).array() =
      kWeight * chance / (chance + kHopeless) * (part(log_odds, best).array().logistic() - 1);
}

void append(MatrixXf& all, const MatrixXf& more) {
  all.conservativeResize(Eigen::NoChange, all.cols() + more.cols());
  all.rightCols(more.cols()) = more;
}

/// Excerpts end to end under cross-entropy, and then a copy of each. The two must agree even where
/// the labels cannot tell, since that is where an event would come and go with the frame rate.
TemporalNetwork::Batch draw_batch(ExcerptSource& source) {
  MatrixXf features(HeadMotion::kFeatures, 0);
  MatrixXf of_copies = features;
  MatrixXf targets(3, 0);
  std::vector<TaughtMotion::Somewhere> somewhere;
  while (features.cols() < kBatchSteps) {
    const TaughtMotion excerpt = source.draw();
    for (const auto& [axis, first, count] : excerpt.somewhere)
      somewhere.push_back({axis, features.cols() + first, count});
    append(features, excerpt.motion.features());
    append(of_copies, source.copied(excerpt.motion).features());
    append(targets, excerpt.targets);
  }
  append(features, of_copies);
  return {features, [targets, somewhere](const MatrixXf& both) -> MatrixXf {
            // Small shakes drown in a copy's noise, and would be unlearnt at the others' weight.
            const Eigen::Vector3f agreement(0.5F, 5, 5);
            const MatrixXf log_odds = both.leftCols(targets.cols());
            const MatrixXf chances = log_odds.array().logistic();
            const MatrixXf excess =
                agreement.asDiagonal() *
                (chances.array() - both.rightCols(targets.cols()).array().logistic()).matrix();
            MatrixXf errors = targets.array().isNaN().select(0, chances - targets);
            for (const auto& stretch : somewhere) add_errors_somewhere(stretch, log_odds, errors);
            errors += excess;
            append(errors, -excess);
            return errors / kBatchSteps;
          }};
}

/// The fold of each recording. Folds have about as many labels each.
std::vector<int> folds_of(std::span<const LabelledHead> heads) {
  std::map<std::string, int> numbers;
  std::vector<int> people;
  std::vector<size_t> firsts;
  for (const LabelledHead& head : heads) {
    firsts.push_back(people.size());
    people.insert(people.end(), 1 + head.labels.size(),
                  numbers.try_emplace(head.person, numbers.size()).first->second);
  }
  const std::vector<int> dealt = assign_folds(people, kFolds);
  std::vector<int> folds(heads.size());
  std::ranges::transform(firsts, folds.begin(), [&](size_t first) { return dealt[first]; });
  return folds;
}

void calibrate(MovementModel& model, std::span<const LabelledHead> heads) {
  std::array<Series, 3> evidence;
  std::array<Series, 3> signs;
  for (const LabelledHead& head : heads) {
    for (const Movement& movement : movements_left_out(model, head)) {
      const std::optional<bool> right = head.judge(movement);
      if (!right || !movement.axis) continue;
      evidence[*movement.axis].push_back(movement.evidence);
      signs[*movement.axis].push_back(*right ? 1 : -1);
    }
  }
  const auto vector = [](const Series& values) {
    return Eigen::VectorXf::Map(values.data(), std::ssize(values));
  };
  for (int axis = 0; axis < 3; ++axis)
    model.calibration.row(axis) = fit_sigmoid(vector(evidence[axis]), vector(signs[axis]), {1, -1});
}

}  // namespace

MovementModel train_movement_model(std::span<const LabelledHead> heads, int batches) {
  const std::vector<int> folds = folds_of(heads);
  MovementModel model;
  model.members.resize(kMembers);
  for_each_index(kMembers, [&](size_t member) {
    std::set<std::string> left_out;
    std::vector<const LabelledHead*> taught;
    for (size_t i = 0; i < heads.size(); ++i) {
      if (std::cmp_equal(folds[i], member % kFolds)) left_out.insert(heads[i].person);
      else taught.push_back(&heads[i]);
    }
    const int seed = static_cast<int>(member) + 1;
    ExcerptSource source(taught, seed);
    model.members[member] = {
        TemporalNetwork::fit(
            {.inputs = HeadMotion::kFeatures, .outputs = 3, .batches = batches, .seed = seed},
            [&] { return draw_batch(source); }),
        {left_out.begin(), left_out.end()}};
  });
  calibrate(model, heads);
  return model;
}

std::vector<Movement> movements_left_out(const MovementModel& model, const LabelledHead& head) {
  return find_movements(head.curves, model.without(head.person).log_odds(head.curves),
                        Parameters::defaults_of({.parameters = movement_parameters()}));
}

}  // namespace facetier
