#pragma once

#include <filesystem>
#include <set>

#include "core/annotation/annotator_set.h"
#include "core/annotation/state_model.h"
#include "core/tracking/tracker.h"
#include "formats/settings/settings.h"

namespace facetier {

/// How tracks are turned into signals and tiers.
struct AnalysisOptions {
  /// Trained pose and state models, which take the place of the standard ones, and a mouthing
  /// model.
  std::vector<std::filesystem::path> models;
  /// By "annotator.parameter". These overrule the settings file.
  std::vector<std::pair<std::string, double>> parameters;
  /// The video is a mirror image, as from a phone's front camera.
  bool mirrored = false;
  /// A TOML file with parameters and names.
  std::filesystem::path settings;
  /// Shared libraries with annotators, and annotators as they are, to run beside the built-in ones.
  std::vector<std::filesystem::path> plugins;
  std::vector<AnnotatorPtr> annotators;
  TrackerOptions tracker;

  /// Whether nothing was chosen.
  [[nodiscard]] bool is_standard() const;
};

/// The models and annotators of a run. Several threads may use it at once.
class Analyser {
 public:
  explicit Analyser(const AnalysisOptions& options);

  [[nodiscard]] bool mirrored() const { return mirrored_; }
  [[nodiscard]] const Tracker& tracker() const { return tracker_; }
  [[nodiscard]] const AnnotatorSet& annotators() const { return annotators_; }
  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] const StateModels& state_models() const { return models_.states; }

  /// A plugin's tier can be learnt, even if a rule makes it.
  [[nodiscard]] bool is_plugins_tier(const std::string& tier) const {
    return models_.plugins_tiers.contains(tier);
  }

  /// Pose is the rigid fit alone, for landmarks of another kind than the pose model's.
  [[nodiscard]] Measuring measuring(const TrackInfo& track) const;
  [[nodiscard]] Observation observe(const Track& track, const Person& person) const;
  /// Throws a std::exception if a model that the user named would be passed over.
  [[nodiscard]] Annotations annotate(const Recording& recording) const;

  /// The models and settings, for a methods section.
  [[nodiscard]] const std::string& describe_models() const { return model_description_; }
  [[nodiscard]] std::string describe_settings() const;
  [[nodiscard]] std::string settings_fingerprint() const;

 private:
  struct Models {
    PoseModel pose;
    StateModels states;
    /// The file of each of the user's state models, which come first, and of their pose model.
    std::vector<std::filesystem::path> own_states;
    std::filesystem::path own_pose;
    /// Null without a mouthing model.
    AnnotatorPtr mouthing;
    std::vector<std::filesystem::path> files;
    std::set<std::string> plugins_tiers;
  };
  static Models load_models(const std::vector<std::filesystem::path>& files,
                            std::string_view tracker);

  bool mirrored_;
  Tracker tracker_;
  Models models_;
  AnnotatorSet annotators_;
  std::vector<FaceMeasure> measures_;
  Settings settings_;
  std::string model_description_;
};

}  // namespace facetier
