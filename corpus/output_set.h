#pragma once

#include <functional>
#include <list>
#include <optional>

#include "core/base/files.h"
#include "core/base/platform.h"
#include "corpus/ledger.h"

namespace facetier {

/// All that one job writes into one folder under one name. Until it is committed or destroyed, any
/// other that would write the same waits.
class OutputSet {
 public:
  /// `base` is as for its ledger. Whoever can use the file `shared_like` can use these too.
  explicit OutputSet(const std::filesystem::path& base, std::filesystem::path shared_like = {});

  [[nodiscard]] Ledger& ledger() { return ledger_; }

  /// A file that appears at `commit`, which checks again that it may.
  PendingFile& add(const std::filesystem::path& file);
  /// The same, for the base with an ending.
  PendingFile& add_ending(std::string_view ending) {
    return add(with_suffix(ledger_.base(), ending));
  }

  struct Outcome {
    std::vector<std::filesystem::path> written;
    /// An earlier run's files that no longer go with the tables.
    std::vector<std::filesystem::path> removed;
    std::vector<std::filesystem::path> outdated;
  };
  /// If a table comes out otherwise than before, the set's files that were not written again are
  /// out of date. Of those, each that is `disposable` and unedited is removed.
  Outcome commit(const std::function<bool(const std::filesystem::path&)>& disposable = {});
  /// Removes the ledger and the files that are as facetier left them. Gives their number.
  size_t remove() &&;

 private:
  void write_ledger() const;

  std::filesystem::path shared_like_;
  std::optional<FileLock> lock_;
  Ledger ledger_;
  std::list<PendingFile> pending_;
};

/// Throws a FileError unless a job's only output may be written: a file of that name must be
/// facetier's, unedited, and of the same JSON format if any. An empty path passes.
void require_writable(const std::filesystem::path& file, std::string_view format = "");

/// Writes such a file.
void write_output(const std::filesystem::path& file, std::string_view content);

}  // namespace facetier
