#include "corpus/analyser.h"

#include <fmt/ranges.h>

#include <set>

#include "annotators/built_in.h"
#include "annotators/head_movement/model.h"
#include "core/annotation/learned_annotator.h"
#include "core/annotation/plugin_loader.h"
#include "core/base/files.h"
#include "core/base/installation.h"
#include "core/base/json.h"
#include "mouthing/mouthing_annotator.h"
#include "mouthing/mouthing_model.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

/// The built-in annotators, those of plugins, and one for each tier that a model makes alone.
std::vector<AnnotatorPtr> annotators_for(const StateModels& states, const AnnotatorPtr& mouthing,
                                         const AnalysisOptions& options,
                                         std::set<std::string>& plugins_tiers) {
  std::vector<AnnotatorPtr> annotators = built_in_annotators();
  if (mouthing) annotators.push_back(mouthing);
  const size_t built_in = annotators.size();
  for (const fs::path& plugin : options.plugins)
    std::ranges::move(load_plugin(plugin), std::back_inserter(annotators));
  std::ranges::copy(options.annotators, std::back_inserter(annotators));
  for (const AnnotatorPtr& plugin : std::span(annotators).subspan(built_in)) {
    for (const TierInfo& tier : plugin->info().tiers) plugins_tiers.insert(tier.id);
  }
  const std::vector<TierInfo> tiers = AnnotatorSet(annotators).tiers();
  std::map<std::string, const StateModel*> learnt;
  for (const StateModel& model : states.models) {
    const auto tier = std::ranges::find(tiers, model.tier, &TierInfo::id);
    const bool declared = tier != tiers.end();
    if (declared && !(tier->features.empty() && plugins_tiers.contains(model.tier))) continue;
    const auto [first, is_new] = learnt.try_emplace(model.tier, &model);
    if (is_new) annotators.push_back(make_learned_annotator(model, declared));
    if (first->second->labels != model.labels)
      throw UsageError("two models give the tier '{}' different labels; use one of them",
                       model.tier);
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
  for (const fs::path& file : files) {
    const std::string format = json_format_of(file);
    if (format == StateModels::kFormatName) add_states(file);
    else if (format != PoseModel::kFormatName && format != MouthingModel::kFormatName)
      throw FileError(file, "is not a model from `facetier train pose`, `states` or `mouthing`");
    else if (format == PoseModel::kFormatName ? !models.own_pose.empty()
                                              : models.mouthing != nullptr)
      throw UsageError("--model takes only one pose model, and one mouthing model");
    else if (format == PoseModel::kFormatName) models.own_pose = file;
    else models.mouthing = make_mouthing_annotator(file);
    models.own_states.resize(models.states.models.size(), file);
  }
  std::map<std::pair<std::string, std::string>, fs::path> first;
  for (size_t i = 0; i < models.own_states.size(); ++i) {
    const StateModel& model = models.states.models[i];
    const fs::path& file =
        first.try_emplace({model.tier, model.tracker}, models.own_states[i]).first->second;
    if (file != models.own_states[i])
      throw UsageError("{} and {} both give the tier '{}'; use one of them", utf8(file),
                       utf8(models.own_states[i]), model.tier);
  }
  fs::path pose = models.own_pose;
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
  models.files.push_back(installed_model(MovementModel::kStandardFile));
  return models;
}

Analyser::Analyser(const AnalysisOptions& options)
    : mirrored_(options.mirrored),
      tracker_(options.tracker),
      models_(load_models(options.models, tracker_.kind())),
      annotators_(annotators_for(models_.states, models_.mouthing, options, models_.plugins_tiers)),
      measures_(annotators_.measures(mirrored_)) {
  tracker_.extractors = annotators_.extractors(mirrored_);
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

Measuring Analyser::measuring(const TrackInfo& track) const {
  static const PoseModel rigid;
  const std::string_view kind = landmark_kind(track.tracker);
  if (kind == models_.pose.tracker) return {measures_, models_.pose, mirrored_};
  if (models_.own_pose.empty()) return {measures_, rigid, mirrored_};
  throw FileError(models_.own_pose, "is a pose model for landmarks from {}, not from {}",
                  models_.pose.tracker, kind);
}

Observation Analyser::observe(const Track& track, const Person& person) const {
  return facetier::observe(track, person, measuring(track.info()));
}

Annotations Analyser::annotate(const Recording& recording) const {
  Annotations annotations = annotators_.annotate(recording);
  const std::vector<StateModel>& all = models_.states.models;
  for (size_t i = 0; i < models_.own_states.size(); ++i) {
    const StateModel* used = models_.states.find(all[i].tier, recording.seen.tracker, annotations);
    if (used == nullptr || std::cmp_less(used - all.data(), models_.own_states.size())) continue;
    throw FileError(models_.own_states[i],
                    "its tier '{}' was learnt from {}'s landmarks and signals, which do not fit "
                    "this recording's from {}; train it with the same tracker and plugins",
                    all[i].tier, all[i].tracker, recording.seen.tracker);
  }
  annotations.vectors.clear();
  return annotations;
}

bool AnalysisOptions::is_standard() const {
  return models.empty() && parameters.empty() && !mirrored && settings.empty() && plugins.empty() &&
         annotators.empty() && tracker.name.empty() && tracker.predictor.empty();
}

std::string Analyser::settings_fingerprint() const {
  return fingerprint(
      fmt::format("{} {} {}", tracker_.id(), model_description_, describe_settings()));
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
