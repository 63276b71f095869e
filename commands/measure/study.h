#pragma once

#include <functional>

#include "analysis/overlaps.h"
#include "core/annotation/annotations.h"
#include "core/base/progress.h"
#include "corpus/resolver.h"

namespace facetier {

struct StudyOptions {
  /// EAFs, and folders of them.
  std::vector<std::filesystem::path> inputs;
  /// With or without its signer.
  std::string tier;
  /// Tables and TextGrids, whose tiers take the place of a person's tiers of the same name.
  std::vector<std::filesystem::path> spans;
  BundleRequest request{.output_folder = kDefaultOutput};
};

/// The tiers that the user means by some words, in every recording.
struct TierChoice {
  std::string typed;
  /// Without the signer.
  std::string name;
  /// The words say whose it is, so it may be another's than the subject's.
  bool in_full = false;
};

/// One signer in one recording.
struct Subject {
  const Bundle& bundle;
  std::string signer;
  const SignerAnnotations& signals;
  std::vector<Event> spans;
  /// For each of the other tiers that were asked for; none if the recording lacks it.
  std::vector<std::optional<OverlapIndex>> others;
};

/// The recordings of a study, with their tiers and signals. It holds one recording's signals at a
/// time. A recording that cannot be used is noted in `errors`, and passed over.
class Study {
 public:
  /// Reads all tiers once, to learn their names.
  Study(const StudyOptions& options, const Progress& progress);

  [[nodiscard]] const TierChoice& measured() const { return measured_; }
  /// Throws a UsageError if no recording has such a tier.
  [[nodiscard]] TierChoice choose(const std::string& typed) const;
  /// Every tier but the measured one, those from files of spans first.
  [[nodiscard]] std::vector<TierChoice> other_tiers() const;
  /// Those of the first recording.
  [[nodiscard]] std::vector<std::string> signal_names() const;

  using Visit = std::function<void(const Subject&, const Progress&)>;
  void for_each(std::span<const std::string> signals, std::span<const TierChoice> others,
                const Progress& progress, const Visit& visit);

  std::vector<std::string> errors;
  std::vector<std::string> warnings;

 private:
  void survey(const Progress& progress);
  void attempt(Bundle& bundle, const std::function<void()>& step);
  void set_apart(TierRef& tier) const;
  [[nodiscard]] std::vector<TierRef> read_tiers(size_t index) const;

  std::vector<Bundle> bundles_;
  /// For each of them.
  std::vector<std::vector<TierRef>> from_spans_;
  /// The folded names of the tiers that are not facetier's, and of those from files of spans.
  std::set<std::string> peoples_names_;
  std::set<std::string> span_names_;
  /// Each kind of tier without its events, in the order in which they were met.
  std::vector<TierRef> known_;
  TierChoice measured_;
};

}  // namespace facetier
