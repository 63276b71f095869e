#pragma once

#include <filesystem>
#include <list>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/base/files.h"

namespace facetier {

/// What a set of outputs was made from.
struct Source {
  std::string path;
  std::string fingerprint;

  static Source of(const std::filesystem::path& file);
  /// Whether a file lies in the same place, or has the same content.
  [[nodiscard]] bool is(const std::filesystem::path& file) const;
};

/// The files that one job writes into one folder. A ledger in the folder's `.facetier` keeps their
/// fingerprints, so a later run replaces only what facetier wrote and nobody has changed since.
class OutputSet {
 public:
  /// `base` is the outputs' path without their endings, or the path of the only one.
  explicit OutputSet(const std::filesystem::path& base);

  /// As recorded by an earlier run; empty if there was none.
  [[nodiscard]] const Source& source() const { return source_; }
  void set_source(Source source) { source_ = std::move(source); }

  /// Where the tables that go with these files lie, without their endings; empty if beside them.
  [[nodiscard]] std::filesystem::path tables() const;
  void set_tables(const std::filesystem::path& base);

  /// Whether a file is absent, or just as facetier left it.
  [[nodiscard]] bool may_write(const std::filesystem::path& file) const;
  /// Throws a FileError unless it is.
  void require_writable(const std::filesystem::path& file) const;

  /// A file that appears at `commit`, which checks again that it may.
  PendingFile& add(const std::filesystem::path& file);
  /// Gives the files' paths.
  std::vector<std::filesystem::path> commit();
  /// Removes the ledger and the files that are as facetier left them. Gives the files' paths.
  [[nodiscard]] std::vector<std::filesystem::path> remove() const;

 private:
  [[nodiscard]] std::filesystem::path folder() const { return ledger_.parent_path().parent_path(); }
  void write_ledger() const;

  std::filesystem::path ledger_;
  Source source_;
  /// From the folder of the files, so that both can be moved together.
  std::string tables_;
  /// By file name.
  std::map<std::string, std::set<std::string>> fingerprints_;
  std::list<PendingFile> pending_;
};

/// Writes a job's only output, under the same protection.
void write_output(const std::filesystem::path& file, std::string_view content);

}  // namespace facetier
