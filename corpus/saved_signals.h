#pragma once

#include "core/annotation/annotations.h"
#include "corpus/bundle.h"
#include "corpus/ledger.h"

namespace facetier {

inline constexpr std::string_view kSignalsEnding = ".signals.csv";
inline constexpr std::string_view kEventsEnding = ".events.csv";

/// Where a camera's own outputs lie among its bundle's.
std::filesystem::path camera_base(const std::filesystem::path& base, const Camera& camera);

/// Finds the tables that `annotate` wrote for a bundle.
class RunFinder {
 public:
  /// Looks where an EAF's last run with --in-place wrote, unless there are `named` folders; then
  /// beside it; and then in those folders, or else in the output folder and the default ones.
  RunFinder(std::vector<std::filesystem::path> named, const std::filesystem::path& output_folder);

  /// Gives a bundle its `last_run`, and the names that the signers had in that run. `annotated` is
  /// whether its EAF has been through facetier.
  void find(Bundle& bundle, bool annotated);

 private:
  struct Index {
    std::map<std::string, std::filesystem::path> by_source;
    /// By name, those whose source is gone.
    std::multimap<std::filesystem::path, std::filesystem::path> orphans;
  };

  std::filesystem::path in_folder(const std::filesystem::path& folder, const Bundle& bundle,
                                  bool annotated);

  bool named_;
  std::vector<std::filesystem::path> folders_;
  std::map<std::filesystem::path, Index> indexes_;
};

/// Why a signer's saved results are not those of the bundle as it is now; empty if they are.
std::string why_stale(const SignalSource& saved, const Bundle& bundle);

struct SavedSignals {
  std::vector<SignerAnnotations> signers;
  /// For each of them.
  std::vector<std::string> places;
  /// No video or signer was left out.
  bool everyone = false;

  /// From a bundle's `last_run`. Throws a FileError if they are stale.
  static SavedSignals read(const Bundle& bundle, std::span<const std::string> signals);
};

}  // namespace facetier
