#pragma once

#include "commands/train/labels.h"
#include "corpus/analyse.h"

namespace facetier {

/// One signer's labels of one kind, in their video's own time.
struct Labels {
  std::vector<Event> events;
  /// Within this, a stretch without an event is neutral.
  TimeSpan extent;
  /// Single frames, whose number from 0 is their span's start.
  std::vector<Event> frames;
};

/// One signer in one labelled recording.
struct LabelledSigner : Signer {
  /// The file that holds the labels, and those by the name that they were asked for by.
  std::filesystem::path labels_file;
  std::map<std::string, Labels> labels;
  /// Numbers the people of the corpus. Someone without a name counts anew in each recording.
  int person_number = 0;
  bool is_named = false;
};

/// Tracks and analyses each signer who has labels on one of these tiers.
std::vector<LabelledSigner> load_signers(LabelledCorpus& corpus, std::span<const std::string> names,
                                         const Analyser& analyser, Depth depth,
                                         const Progress& progress);

}  // namespace facetier
