#pragma once

#include "core/base/progress.h"
#include "core/profile/observation.h"
#include "mouthing/mouthing_model.h"
#include "mouthing/vocabulary.h"

namespace facetier {

/// One signer in one video, with the words that someone has labelled in it.
struct WordSource {
  const Track& track;
  const Person& person;
  const Observation& seen;
  std::filesystem::path video;
  std::filesystem::path labels_file;
  int person_number = 0;
  std::vector<Event> words;
};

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

  /// Each video is decoded once, and memory is bounded by
  /// limits on the examples and on what is kept around them.
  static WordCorpus gather(std::span<const WordSource> sources, Methods methods, bool mirrored,
                           const Progress& progress);
};

}  // namespace facetier
