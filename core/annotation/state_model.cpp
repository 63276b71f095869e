#include "core/annotation/state_model.h"

#include "core/base/error.h"
#include "core/base/json.h"

namespace facetier {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StateModel, tier, tracker, labels, features, classifier)

namespace {

constexpr JsonFormat kFormat{StateModels::kFormatName, 1};

Eigen::Map<const Eigen::MatrixXf> rows_of(const Annotations& annotations, const std::string& id) {
  if (const auto vector = annotations.vectors.find(id); vector != annotations.vectors.end())
    return {vector->second.data(), vector->second.rows(), vector->second.cols()};
  const Series& signal = annotations.signal(id);
  return {signal.data(), 1, std::ssize(signal)};
}

}  // namespace

Eigen::MatrixXf feature_matrix(const Annotations& annotations,
                               std::span<const std::string> features) {
  Eigen::MatrixXf matrix;
  for (const std::string& id : features) {
    const auto values = rows_of(annotations, id);
    matrix.conservativeResize(matrix.rows() + values.rows(), values.cols());
    matrix.bottomRows(values.rows()) = values;
  }
  return matrix;
}

bool has_features(const Annotations& annotations, std::span<const std::string> features) {
  return std::ranges::all_of(features, [&](const std::string& id) {
    return (annotations.signals.contains(id) || annotations.vectors.contains(id)) &&
           !rows_of(annotations, id).row(0).array().isNaN().all();
  });
}

StateProbabilities StateModel::probabilities(const Annotations& annotations) const {
  const Eigen::MatrixXf matrix = feature_matrix(annotations, features);
  if (matrix.rows() != classifier.feature_scales.size())
    throw UsageError(
        "the model of the tier {} was learnt from {} values a frame, and is given {}; train it "
        "again",
        tier, classifier.feature_scales.size(), matrix.rows());
  return classifier.probabilities(matrix);
}

StateModels StateModels::load(const std::filesystem::path& file) {
  return kFormat.read(file, [](const Json& json) {
    StateModels loaded{json.at("tiers").get<std::vector<StateModel>>()};
    for (const StateModel& model : loaded.models) {
      if (model.features.empty() ||
          std::ssize(model.features) > model.classifier.feature_scales.size() ||
          std::ssize(model.labels) + 1 != model.classifier.class_shares.size()) {
        throw std::runtime_error("its parts do not fit together");
      }
    }
    return loaded;
  });
}

std::string StateModels::text() const { return kFormat.write({{"tiers", models}}); }

const StateModel* StateModels::find(std::string_view tier, std::string_view tracker,
                                    const Annotations& annotations) const {
  const StateModel* fallback = nullptr;
  for (const StateModel& model : models) {
    if (model.tier != tier || !has_features(annotations, model.features)) continue;
    if (model.tracker == tracker) return &model;
    if (fallback == nullptr) fallback = &model;
  }
  return fallback;
}

}  // namespace facetier
