#pragma once

#include "corpus/resolver.h"

namespace facetier {

struct CorpusOptions {
  /// EAFs, folders of them, and tables of labels.
  std::vector<std::filesystem::path> labels;
  BundleOptions bundles;
  /// Where tracks are kept, unless `annotate` has made them already.
  std::filesystem::path tracks_folder = kDefaultOutput;
};

/// A recording with people's labels. No untouched machine tier is among them.
struct LabelledClip {
  Bundle bundle;
  /// The file that holds the labels.
  std::filesystem::path labels;
  /// Who signs, by a table's column `signer`; may be empty.
  std::string person;
  std::vector<TierRef> tiers;
};

/// What there is to learn from.
struct LabelledCorpus {
  /// Reads EAFs, folders of them, and tables. A table has the columns `clip`, `frame` and one for
  /// each tier, or else is one of `read_labelled_spans`; a `signer` column is optional. Any file
  /// that fails is a FileError: a model should not quietly rest on less than was given.
  LabelledCorpus(CorpusOptions given, const Settings& settings);

  /// Throws a UsageError unless a person has made or corrected such a tier.
  [[nodiscard]] TierRefs require(const std::string& name) const;
  /// The end of a message that no tier was found: the choices, or why there are none.
  [[nodiscard]] std::string choices(const std::string& typed) const;

  CorpusOptions options;
  std::vector<LabelledClip> clips;
  /// Each kind of tier without its events: those of the clips, and the untouched ones.
  std::vector<TierRef> known;
  std::vector<TierRef> untouched;
  std::vector<std::string> warnings;
  /// Where tracks have been kept for training, in words; may be empty.
  std::string tracks_note;
};

}  // namespace facetier
