#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/base/json.h"
#include "core/timeline/timeline.h"

namespace facetier {

/// A file that outputs were made from.
struct Source {
  std::string path;
  std::string fingerprint;
  /// As `file_stamp`, so that an unchanged video need not be read to be known again.
  std::string stamp;

  static Source of(const std::filesystem::path& file);
  [[nodiscard]] bool has_content_of(const std::filesystem::path& file) const;
  /// Whether a file lies in the same place, or is the same one moved.
  [[nodiscard]] bool is(const std::filesystem::path& file) const;

  NLOHMANN_DEFINE_TYPE_INTRUSIVE(Source, path, fingerprint, stamp)
};

/// Whose rows of NAME.signals.csv and NAME.events.csv are whose, and from which footage.
struct SignalSource {
  std::string place;
  std::string name;
  /// As the Camera had them.
  int camera = 1;
  std::string link;
  Milliseconds origin = 0;
  Source video;
  /// facetier's own id for each of their tiers, and its name in the tables.
  std::vector<std::pair<std::string, std::string>> tiers;
};

/// How a bundle's tables came about. It has no signers in a ledger from before 0.4.0.
struct RunRecord {
  std::vector<SignalSource> signers;
  /// No video or signer was left out.
  bool everyone = false;
  /// As in Bundle.
  bool names_are_ids = false;
  /// A fingerprint of the models and parameters.
  std::string settings;
  /// By a tier's id, a space and a project's word: facetier's own label.
  std::map<std::string, std::string> meanings;
};

/// What is known of the files that one job wrote into one folder, kept in the folder's `.facetier`.
/// By their fingerprints, a later run replaces only what facetier wrote and nobody has changed.
class Ledger {
 public:
  /// `base` is the outputs' path without their endings, or the path of the only one. Without a
  /// sound ledger there, every file counts as someone's work. Throws NewerFormat.
  explicit Ledger(std::filesystem::path base);

  [[nodiscard]] const std::filesystem::path& base() const { return base_; }
  [[nodiscard]] std::filesystem::path file() const;
  /// Where the tables that go with these files lie, without their endings.
  [[nodiscard]] std::filesystem::path tables() const;
  /// Empty for beside them.
  void set_tables(const std::filesystem::path& base);

  /// Whether a file is absent, or just as facetier left it.
  [[nodiscard]] bool may_write(const std::filesystem::path& output) const;
  /// Throws a FileError unless it is.
  void require_writable(const std::filesystem::path& output) const;
  [[nodiscard]] std::string text() const;

  Source source;
  RunRecord run;
  /// By file name.
  std::map<std::string, std::set<std::string>> fingerprints;

 private:
  std::filesystem::path base_;
  /// From the folder of the files, so that both can be moved together.
  std::string tables_;
};

/// A file's name as a ledger has it.
std::string ledger_name(const std::filesystem::path& file);

}  // namespace facetier
