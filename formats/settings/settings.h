#pragma once

#include <filesystem>

#include "core/annotation/annotator_set.h"

namespace facetier {

/// In a tier's name, stands for the participant.
inline constexpr std::string_view kSignerField = "{signer}";

/// A project's choice of tiers, and its names for things.
struct Settings {
  /// Annotators or single tiers; all if empty.
  std::vector<std::string> annotators;
  /// By tier id.
  std::map<std::string, std::string> tier_names;
  /// By tier id and label.
  std::map<std::string, std::map<std::string, std::string>> label_names;
  /// By signer, such as "S1", or by the name of a video.
  std::map<std::string, std::string> participants;

  /// Reads a TOML file, and sets its parameters in `annotators`. Whatever is wrong in it is a
  /// UsageError that names the file and the line.
  static Settings load(const std::filesystem::path& file, AnnotatorSet& annotators);
  /// A complete file with comments.
  [[nodiscard]] std::string text(const AnnotatorSet& all) const;

  /// Throws a UsageError for an unknown name in `annotators`.
  [[nodiscard]] std::vector<TierInfo> chosen_tiers(const AnnotatorSet& all) const;
  [[nodiscard]] std::string tier_name(const std::string& tier) const;
  /// A signer's tier in an EAF: "brows@S1".
  [[nodiscard]] std::string tier_name(const std::string& tier, std::string_view signer) const;
  /// Gives an event the project's word for its label.
  void rename(const std::string& tier, Event& event) const;
  [[nodiscard]] std::string label_name(const std::string& tier, const std::string& label) const;
};

/// "{signer} brows" gives "brows".
std::string without_signer(std::string name);

/// A name that a user gave, without the space around it. Throws a UsageError if it is blank or
/// holds a control character.
std::string checked_name(std::string_view name);

}  // namespace facetier
