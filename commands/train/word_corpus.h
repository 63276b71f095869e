#pragma once

#include "commands/train/training_corpus.h"
#include "commands/train/word_labels.h"
#include "mouthing/mouthing_model.h"

namespace facetier {

/// A few seconds of a recording around some examples. It is learnt from or left out as a whole.
struct WordStretch {
  MouthClip clip;
  int person = 0;
  std::vector<WordSpan> examples;
  /// Where the mouth is clear, and all that is not one of the examples is none of the words. Empty
  /// if the corpus is so large that only the examples themselves are kept.
  std::vector<TimeSpan> judged;
};

/// The examples of a corpus, with the pictures and sound around them.
struct WordCorpus {
  std::vector<std::string> words;
  std::vector<WordStretch> stretches;
  /// Null unless kAam was asked for.
  std::shared_ptr<const LipModel> lips;
  /// What was not used, and why.
  std::vector<std::string> notes;

  /// Every tier of the entries holds words. Each video is decoded once, and memory is bounded by
  /// limits on the examples and on what is kept around them.
  static WordCorpus gather(std::span<const CorpusEntry> entries, Methods methods, bool mirrored,
                           const Progress& progress);
};

/// The parts of ascending spans that none of the holes covers.
std::vector<TimeSpan> without(std::vector<TimeSpan> spans, std::span<const TimeSpan> holes);

}  // namespace facetier
