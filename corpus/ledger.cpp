#include "corpus/ledger.h"

#include "core/base/files.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "corpus/file_kinds.h"

namespace facetier {
namespace fs = std::filesystem;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SignalSource, place, name, camera, link, origin, video, tiers)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunRecord, signers, everyone, names_are_ids, settings, meanings)

constexpr JsonFormat kLedger{"facetier ledger", 1};

Source Source::of(const fs::path& file) {
  require_file(file);
  const std::string before = file_stamp(file);
  return {valid_utf8(utf8(fs::canonical(file))), fingerprint_file(file), before};
}

bool Source::has_content_of(const fs::path& file) const {
  return (stamp == file_stamp(file) && path == valid_utf8(utf8(fs::canonical(file)))) ||
         fingerprint == fingerprint_file(file);
}

bool Source::is(const fs::path& file) const {
  if (path == valid_utf8(utf8(fs::canonical(file)))) return true;
  // EAFs from one template may be alike to the byte, and each link the video beside it.
  std::error_code ignored;
  return !(is_eaf(file) && fs::exists(utf8_path(path), ignored)) && has_content_of(file);
}

Ledger::Ledger(fs::path base) : base_(std::move(base)) {
  if (std::error_code ignored; !fs::exists(file(), ignored)) return;
  try {
    kLedger.read(file(), [&](const Json& json) {
      source = {json.at("source"), json.at("source_fingerprint")};
      json.at("files").get_to(fingerprints);
      tables_ = json.value("tables", "");
      run = json.value("run", RunRecord());
    });
  } catch (const NewerFormat&) {
    throw;
  } catch (const FileError&) {
    fingerprints.clear();
  }
}

fs::path Ledger::file() const {
  return base_.parent_path() / ".facetier" / with_suffix(base_.filename(), ".json");
}

fs::path Ledger::tables() const {
  if (tables_.empty()) return base_;
  return fs::weakly_canonical(fs::absolute(base_.parent_path() / utf8_path(tables_)));
}

void Ledger::set_tables(const fs::path& base) {
  const fs::path folder = fs::absolute(base_.parent_path() / ".");
  tables_ = base.empty() ? "" : utf8(fs::proximate(fs::absolute(base), folder));
}

bool Ledger::may_write(const fs::path& output) const {
  std::error_code ignored;
  const fs::file_status status = fs::symlink_status(output, ignored);
  if (!fs::exists(status)) return true;
  const auto known = fingerprints.find(ledger_name(output));
  return fs::is_regular_file(status) && known != fingerprints.end() &&
         known->second.contains(fingerprint_file(output));
}

void Ledger::require_writable(const fs::path& output) const {
  if (may_write(output)) return;
  throw FileError(
      output, "{}, so it is not overwritten; move it away, or choose another output with -o{}",
      fingerprints.contains(ledger_name(output)) ? "was edited after facetier wrote it"
                                                 : "exists and was not written by facetier",
      !is_eaf(output) ? ""
                      : fmt::format(". To renew its machine tiers and keep all else: "
                                    "facetier annotate \"{}\" --in-place",
                                    utf8(output)));
}

std::string Ledger::text() const {
  Json json{{"source", source.path},
            {"source_fingerprint", source.fingerprint},
            {"tables", tables_},
            {"files", fingerprints}};
  if (!run.signers.empty()) json["run"] = run;
  return kLedger.write(json);
}

std::string ledger_name(const fs::path& file) { return valid_utf8(utf8(file.filename())); }

}  // namespace facetier
