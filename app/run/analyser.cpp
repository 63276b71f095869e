#include "app/run/analyser.h"

#include <fmt/ranges.h>

#include <set>

#include "annotators/built_in.h"
#include "core/annotation/learned_annotator.h"
#include "core/annotation/mouthing_annotator.h"
#include "core/annotation/plugin_loader.h"
#include "core/base/files.h"
#include "core/base/installation.h"
#include "core/base/json.h"
#include "core/mouthing/mouthing_model.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

/// The built-in annotators, those of plugins, and one for each tier that only a model knows.
std::vector<AnnotatorPtr> annotators_for(const StateModels& states, const AnnotatorPtr& mouthing,
                                         const AnalysisOptions& options) {
  std::vector<AnnotatorPtr> annotators = built_in_annotators();
  if (mouthing) annotators.push_back(mouthing);
  for (const fs::path& plugin : options.plugins)
    std::ranges::move(load_plugin(plugin), std::back_inserter(annotators));
  std::ranges::copy(options.annotators, std::back_inserter(annotators));
  std::set<std::string> tiers;
  for (const TierInfo& tier : AnnotatorSet(annotators).tiers()) tiers.insert(tier.id);
  for (const StateModel& model : states.models) {
    if (tiers.insert(model.tier).second) annotators.push_back(make_learned_annotator(model));
  }
  return annotators;
}

}  // namespace

Analyser::Models Analyser::load_models(const std::vector<fs::path>& files,
                                       std::string_view tracker) {
  Models models{.files = files};
  const auto add_states = [&](const fs::path& file) {
    std::ranges::move(StateModels::load(file).models, std::back_inserter(models.states.models));
  };
  fs::path pose;
  for (const fs::path& file : files) {
    const std::string format = json_format_of(file);
    if (format == PoseModel::kFormatName) pose = file;
    else if (format == StateModels::kFormatName) add_states(file);
    else if (format != MouthingModel::kFormatName)
      throw FileError(file, "is not a model from `facetier train pose`, `states` or `mouthing`");
    else if (models.mouthing) throw UsageError("--model takes only one mouthing model");
    else models.mouthing = make_mouthing_annotator(file);
  }
  const bool classic = tracker == kClassicKind;
  if (pose.empty() && tracker != kDlib68Kind)
    pose = models.files.emplace_back(installed_model(classic ? "classic_pose.json" : "pose.json"));
  if (!pose.empty()) models.pose = PoseModel::load(pose);
  if (!pose.empty() && models.pose.tracker != tracker)
    throw FileError(pose, "is a pose model for landmarks from {}, not from {}", models.pose.tracker,
                    tracker);
  if (classic) add_states(models.files.emplace_back(installed_model("classic_states.json")));
  for (const char* name : {"states.json", "openface_brows.json"})
    add_states(models.files.emplace_back(installed_model(name)));
  return models;
}

Analyser::Analyser(const AnalysisOptions& options)
    : mirrored_(options.mirrored),
      tracker_(options.tracker),
      models_(load_models(options.models, tracker_.kind())),
      annotators_(annotators_for(models_.states, models_.mouthing, options)) {
  if (!options.settings.empty()) settings_ = Settings::load(options.settings, annotators_);
  for (const auto& [name, value] : options.parameters) annotators_.set_parameter(name, value);
  std::ranges::copy(options.plugins, std::back_inserter(models_.files));
  std::vector<std::string> names;
  names.reserve(models_.files.size());
  for (const fs::path& file : models_.files) {
    names.push_back(fmt::format("{} ({:.8})", utf8(file.filename()), fingerprint_file(file)));
  }
  model_description_ = fmt::to_string(fmt::join(names, ", "));
}

Observation Analyser::observe(const Track& track, const Person& person) const {
  static const PoseModel rigid;
  const bool fits = landmark_kind(track.info().tracker) == models_.pose.tracker;
  return facetier::observe(track, person, fits ? models_.pose : rigid, mirrored_);
}

std::string Analyser::describe_settings() const {
  std::string text = fmt::format("mirrored={}", mirrored_);
  for (const auto& [annotator, parameters] : annotators_.entries()) {
    for (const auto& [name, value] : parameters.values)
      text += fmt::format(", {}.{}={}", annotator->info().id, name, value);
  }
  return text;
}

}  // namespace facetier
