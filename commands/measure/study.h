#pragma once

#include <functional>
#include <set>

#include "analysis/overlaps.h"
#include "commands/measure/owned_tiers.h"
#include "commands/measure/study_files.h"
#include "core/annotation/annotations.h"
#include "core/base/progress.h"

namespace facetier {

struct StudyOptions {
  /// EAFs, and folders of them.
  std::vector<std::filesystem::path> inputs;
  /// With or without its signer.
  std::string tier;
  /// Tables and TextGrids, whose tiers take the place of a person's tiers of the same name.
  std::vector<std::filesystem::path> spans;
  /// Where annotate's outputs are, if not beside the EAFs.
  std::vector<std::filesystem::path> signal_folders;
  /// Searched if none is named.
  std::vector<std::filesystem::path> usual_folders;
  /// Only this signer, who also has the tiers that are nobody's.
  std::string signer;
  /// The participant that each signer is.
  std::map<std::string, std::string> participants;
};

/// Tiers of one name, or with an id, only that one.
struct TierChoice {
  std::string name;
  std::string id;

  [[nodiscard]] bool covers(const OwnedTier& tier) const {
    return id.empty() ? tier.name == name : tier.tier.id == id && tier.name == name;
  }
};

/// One signer in one recording.
struct Subject {
  const StudyFile& file;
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
  Study(StudyOptions options, const Progress& progress);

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
  struct Entry {
    StudyFile file;
    std::vector<OwnedTier> from_spans;
    /// Kept from the first reading while they are few.
    std::optional<std::vector<OwnedTier>> from_eaf;
    bool failed = false;
  };

  void survey(const Progress& progress);
  void attempt(Entry& entry, const std::function<void()>& step);
  [[nodiscard]] std::string column_name(const std::string& name, OwnedTier::Origin origin) const;
  [[nodiscard]] std::vector<OwnedTier> tiers_of(const Entry& entry) const;

  StudyOptions options_;
  std::vector<Entry> entries_;
  /// The names of the tiers that are not facetier's, and of those from files of spans.
  std::set<std::string> peoples_names_;
  std::set<std::string> span_names_;
  /// The name of each id, in the order in which they were met.
  std::vector<TierChoice> known_;
  TierChoice measured_;
};

}  // namespace facetier
