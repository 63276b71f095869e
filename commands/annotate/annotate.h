#pragma once

#include "commands/annotate/annotated.h"
#include "commands/annotate/summary.h"
#include "core/base/jobs.h"
#include "corpus/analyser.h"
#include "corpus/resolver.h"

namespace facetier {

struct AnnotateOptions {
  /// Videos, EAFs, OpenFace tables, folders of them, and tables that list them with their signers.
  std::vector<std::filesystem::path> inputs;
  std::filesystem::path output = kDefaultOutput;
  AnalysisOptions analysis;
  BundleOptions bundles;

  /// Give tiers to passers-by and pictures too.
  bool all_faces = false;
  /// All inputs show one person, who gets one profile.
  bool same_signer = false;
  /// A saved profile to use.
  std::filesystem::path profile;
  /// A stretch with the face and head at rest, to take the profile from. With `same_signer`, it
  /// lies in the first input.
  std::optional<TimeSpan> neutral;
  std::filesystem::path save_profile;

  bool overlay = false;
  /// Also write NAME.amplified.mp4, and link it in the EAF.
  bool amplify = false;
  /// 0 for one on each core.
  int threads = 0;

  /// Change the EAFs themselves, and not copies of them.
  bool in_place = false;
  /// Only these annotators' tiers, or these single tiers, whatever the settings file chooses.
  std::vector<std::string> only;
  /// An ELAN template with the project's tier types and vocabularies.
  std::filesystem::path template_file;
  /// Annotate only this stretch, and only the spans of this tier of the EAF.
  std::optional<TimeSpan> range;
  std::string within;
  /// A tier of the EAF whose spans a mouthing model labels. Without one, it finds words itself.
  std::string mouthing_spans;
  /// Further formats to write, by the names of ExportFormat.
  std::vector<std::string> formats;
  /// If set, this takes each input's result in place of the EAF and the tables.
  std::function<void(const Annotated&)> receive;

  /// Throws a UsageError that explains what is wrong.
  void check() const;
  [[nodiscard]] Purpose purpose() const {
    return in_place ? Purpose::kAnnotateInPlace : Purpose::kAnnotate;
  }
};

/// Writes each input's tiers, curves and tables. An input that fails does not stop the others.
std::vector<InputSummary> annotate(const AnnotateOptions& options,
                                   const Progress& progress = ignore_progress);

}  // namespace facetier
