#pragma once

#include "commands/train/labelled_clips.h"
#include "core/base/progress.h"
#include "corpus/analyser.h"
#include "corpus/inputs.h"

namespace facetier {

struct CorpusOptions {
  /// EAFs, folders of them, and tables of labels.
  std::vector<std::filesystem::path> labels;
  std::filesystem::path media_folder;
  /// Where tracks are kept. Those that lie beside an EAF are used as they are.
  std::filesystem::path tracks_folder = kDefaultOutput;
  /// The recordings of one folder show one person, who gets one profile.
  bool signer_folders = false;
  /// The signer whose tiers those without an "@S1" are, in recordings with several.
  std::string signer;
};

/// One signer in one labelled recording, tracked and measured.
struct CorpusEntry {
  /// With only this signer's tiers, and their names without the "@S1".
  LabelledClip clip;
  /// Numbers the people of the corpus.
  int person_number = 0;
  std::shared_ptr<const Track> track;
  Person person;
  Observation seen;
  SignerProfile profile;
  Annotations signals;

  [[nodiscard]] Recording recording(const StateModels& models) const {
    return {*track, person, seen, profile, models};
  }
};

/// Any recording that fails is a FileError: a model should not quietly rest on less than was given.
std::vector<CorpusEntry> load_corpus(const CorpusOptions& options, const Analyser& analyser,
                                     const Progress& progress);
/// For clips that were read already: with the evidence of the lips, and without profiles or
/// signals.
std::vector<CorpusEntry> observe_corpus(std::span<const LabelledClip> clips,
                                        const CorpusOptions& options, const Analyser& analyser,
                                        const Progress& progress);

}  // namespace facetier
