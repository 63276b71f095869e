#include "corpus/output_set.h"

#include <utility>

#include "core/base/json.h"
#include "core/base/text.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

constexpr JsonFormat kLedger{"facetier ledger", 1};

std::string name_of(const fs::path& file) { return valid_utf8(utf8(file.filename())); }

}  // namespace

Source Source::of(const fs::path& file) {
  require_file(file);
  return {valid_utf8(utf8(fs::canonical(file))), fingerprint_file(file)};
}

bool Source::is(const fs::path& file) const {
  return path == valid_utf8(utf8(fs::canonical(file))) || fingerprint == fingerprint_file(file);
}

OutputSet::OutputSet(const fs::path& base)
    : ledger_(base.parent_path() / ".facetier" / with_suffix(base.filename(), ".json")) {
  try {
    kLedger.read(ledger_, [&](const Json& json) {
      source_ = {json.at("source"), json.at("source_fingerprint")};
      json.at("files").get_to(fingerprints_);
      tables_ = json.value("tables", "");
    });
  } catch (const FileError&) {
    // Without a ledger, every file that is there counts as someone's work.
    fingerprints_.clear();
  }
}

fs::path OutputSet::tables() const {
  return tables_.empty() ? fs::path()
                         : fs::weakly_canonical(fs::absolute(folder() / utf8_path(tables_)));
}

void OutputSet::set_tables(const fs::path& base) {
  tables_ =
      base.empty() ? "" : utf8(fs::proximate(fs::absolute(base), fs::absolute(folder() / ".")));
}

bool OutputSet::may_write(const fs::path& file) const {
  std::error_code ignored;
  const fs::file_status status = fs::symlink_status(file, ignored);
  if (!fs::exists(status)) return true;
  const auto known = fingerprints_.find(name_of(file));
  return fs::is_regular_file(status) && known != fingerprints_.end() &&
         known->second.contains(fingerprint_file(file));
}

void OutputSet::require_writable(const fs::path& file) const {
  if (may_write(file)) return;
  throw FileError(
      file, "{}, so it is not overwritten; move it away, or choose another output with -o{}",
      fingerprints_.contains(name_of(file)) ? "was edited after facetier wrote it"
                                            : "exists and was not written by facetier",
      file.extension() != ".eaf" ? ""
                                 : fmt::format(". To renew its machine tiers and keep all else: "
                                               "facetier annotate \"{}\" --in-place",
                                               utf8(file)));
}

PendingFile& OutputSet::add(const fs::path& file) {
  require_writable(file);
  return pending_.emplace_back(file);
}

std::vector<fs::path> OutputSet::commit() {
  auto settled = fingerprints_;
  for (PendingFile& file : pending_) {
    file.close();
    require_writable(file.target());
    const std::string print = fingerprint_file(file.temporary());
    fingerprints_[name_of(file.target())].insert(print);
    settled[name_of(file.target())] = {print};
  }
  // While the files are renamed, the ledger knows both versions, so a kill leaves none disowned.
  write_ledger();
  std::vector<fs::path> written;
  for (PendingFile& file : pending_) {
    file.commit();
    written.push_back(file.target());
  }
  pending_.clear();
  if (std::exchange(fingerprints_, settled) != settled) write_ledger();
  return written;
}

std::vector<fs::path> OutputSet::remove() const {
  std::vector<fs::path> removed;
  for (const auto& [name, prints] : fingerprints_) {
    const fs::path file = folder() / utf8_path(name).filename();
    if (may_write(file) && fs::remove(file)) removed.push_back(file);
  }
  fs::remove(ledger_);
  std::error_code not_empty;
  fs::remove(ledger_.parent_path(), not_empty);
  return removed;
}

void OutputSet::write_ledger() const {
  write_file(ledger_, kLedger.write({{"source", source_.path},
                                     {"source_fingerprint", source_.fingerprint},
                                     {"tables", tables_},
                                     {"files", fingerprints_}}));
}

void write_output(const fs::path& file, std::string_view content) {
  OutputSet outputs(file);
  outputs.add(file).write(content);
  outputs.commit();
}

}  // namespace facetier
