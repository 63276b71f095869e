#include "core/annotation/state_model.h"

#include "core/base/json.h"

namespace facetier {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StateModel, tier, tracker, labels, features, classifier)

namespace {

constexpr JsonFormat kFormat{StateModels::kFormatName, 1};

}  // namespace

Eigen::MatrixXf feature_matrix(const Annotations& annotations,
                               std::span<const std::string> features) {
  Eigen::MatrixXf matrix(features.size(), annotations.signal(features[0]).size());
  for (Eigen::Index row = 0; row < matrix.rows(); ++row) {
    matrix.row(row) =
        Eigen::RowVectorXf::Map(annotations.signal(features[row]).data(), matrix.cols());
  }
  return matrix;
}

bool has_features(const Annotations& annotations, std::span<const std::string> features) {
  return std::ranges::all_of(features, [&](const std::string& id) {
    return annotations.signals.contains(id) &&
           std::ranges::any_of(annotations.signal(id), is_known);
  });
}

StateProbabilities StateModel::probabilities(const Annotations& annotations) const {
  return classifier.probabilities(feature_matrix(annotations, features));
}

StateModels StateModels::load(const std::filesystem::path& file) {
  return kFormat.read(file, [](const Json& json) {
    StateModels loaded{json.at("tiers").get<std::vector<StateModel>>()};
    for (const StateModel& model : loaded.models) {
      if (model.features.empty() ||
          std::ssize(model.features) != model.classifier.feature_scales.size() ||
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
