#include "corpus/analyser.h"

#include <fmt/ranges.h>

#include <set>

#include "annotators/built_in.h"
#include "core/annotation/learned_annotator.h"
#include "core/annotation/plugin_loader.h"
#include "core/base/files.h"
#include "core/base/installation.h"
#include "core/base/json.h"
#include "corpus/inputs.h"
#include "mouthing/footage.h"
#include "mouthing/mouthing_annotator.h"
#include "mouthing/mouthing_model.h"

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
  std::map<std::string, const StateModel*> learnt;
  for (const StateModel& model : states.models) {
    if (tiers.contains(model.tier)) continue;
    const auto [first, is_new] = learnt.try_emplace(model.tier, &model);
    if (is_new) annotators.push_back(make_learned_annotator(model));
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

const PoseModel& Analyser::pose_model(const TrackInfo& track) const {
  static const PoseModel rigid;
  return landmark_kind(track.tracker) == models_.pose.tracker ? models_.pose : rigid;
}

Observation Analyser::observe(const Track& track, const Person& person) const {
  return facetier::observe(track, person, pose_model(track.info()), mirrored_);
}

Annotations Analyser::annotate(Recording recording, const fs::path& source,
                               const JobContext& job) const {
  // Videos to look at may still have to be made.
  constexpr double kShare = 0.1;
  const VideoFootage footage(source, mirrored_, job.threads, part_of(job.progress, 0, kShare));
  if (!is_table(source)) recording.footage = &footage;
  return annotators_.annotate(recording);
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
