#include "corpus/output_set.h"

#include <utility>

#include "core/base/json.h"
#include "corpus/file_kinds.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

/// Reads the ledger once the lock is held.
Ledger locked(const fs::path& base, const fs::path& shared_like, std::optional<FileLock>& lock) {
  const fs::path folder = base.parent_path() / ".facetier";
  // Writing the files will say what is wrong with the folder.
  if (std::error_code ignored; fs::create_directories(folder, ignored) && !shared_like.empty())
    copy_access(folder / "..", folder);
  lock.emplace(folder / with_suffix(base.filename(), ".lock"));
  return Ledger(base);
}

}  // namespace

OutputSet::OutputSet(const fs::path& base, fs::path shared_like)
    : shared_like_(std::move(shared_like)), ledger_(locked(base, shared_like_, lock_)) {}

PendingFile& OutputSet::add(const fs::path& file) {
  ledger_.require_writable(file);
  PendingFile& pending = pending_.emplace_back(file);
  if (!shared_like_.empty()) copy_access(shared_like_, pending.temporary());
  return pending;
}

OutputSet::Outcome OutputSet::commit(const std::function<bool(const fs::path&)>& disposable) {
  auto others = ledger_.fingerprints;
  decltype(others) settled;
  bool tables_changed = false;
  for (PendingFile& file : pending_) {
    file.close();
    ledger_.require_writable(file.target());
    const std::string name = ledger_name(file.target());
    const std::string print = fingerprint_file(file.temporary());
    const bool is_new = ledger_.fingerprints[name].insert(print).second;
    tables_changed |= others.erase(name) > 0 && is_new && is_table(file.target());
    settled[name] = {print};
  }
  // While the files are renamed, the ledger knows both versions, so a kill leaves none disowned.
  write_ledger();
  Outcome outcome;
  for (PendingFile& file : pending_) {
    file.commit();
    outcome.written.push_back(file.target());
  }
  pending_.clear();
  for (const auto& [name, prints] : others) {
    const fs::path file = ledger_.base().parent_path() / utf8_path(name).filename();
    if (tables_changed && disposable && fs::exists(file)) {
      const bool goes = disposable(file) && ledger_.may_write(file) && fs::remove(file);
      (goes ? outcome.removed : outcome.outdated).push_back(file);
      if (goes) continue;
    }
    settled[name] = prints;
  }
  if (std::exchange(ledger_.fingerprints, settled) != settled) write_ledger();
  lock_.reset();
  return outcome;
}

size_t OutputSet::remove() && {
  size_t removed = 0;
  for (const auto& [name, prints] : ledger_.fingerprints) {
    const fs::path file = ledger_.base().parent_path() / utf8_path(name).filename();
    removed += ledger_.may_write(file) && fs::remove(file) ? 1 : 0;
  }
  fs::remove(ledger_.file());
  lock_.reset();
  std::error_code not_empty;
  fs::remove(ledger_.file().parent_path(), not_empty);
  return removed;
}

void OutputSet::write_ledger() const {
  PendingFile file(ledger_.file());
  if (!shared_like_.empty()) copy_access(shared_like_, file.temporary());
  file.write(ledger_.text());
  file.commit();
}

void require_writable(const fs::path& file, std::string_view format) {
  if (file.empty()) return;
  Ledger(file).require_writable(file);
  if (std::error_code ignored; !fs::exists(file, ignored)) return;
  if (const std::string found = json_format_of(file); found != format) {
    throw FileError(file, "is {}, so it is not replaced by another kind of file; choose a new name",
                    found.empty() ? "another of facetier's outputs" : "a " + found);
  }
}

void write_output(const fs::path& file, std::string_view content) {
  OutputSet outputs(file);
  outputs.add(file).write(content);
  outputs.commit();
}

}  // namespace facetier
