#include "corpus/in_place.h"

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/platform.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

void prepare(PendingFile& file, std::string_view content, const fs::path& original) {
  copy_access(original, file.temporary());
  file.write(content);
  file.close();
  if (!flush_to_disk(file.temporary()))
    throw FileError(file.target(), "cannot be written ({})",
                    std::generic_category().message(errno));
}

fs::path back_up(const fs::path& file, std::string_view content) {
  for (int number = 1;; ++number) {
    fs::path backup = with_suffix(file, number > 1 ? fmt::format(".{}.bak", number) : ".bak");
    if (!fs::exists(fs::symlink_status(backup))) {
      PendingFile pending(backup);
      prepare(pending, content, file);
      pending.commit();
      return backup;
    }
    // A run that was stopped may have made it already.
    if (fs::is_regular_file(fs::symlink_status(backup)) &&
        fingerprint_file(backup) == fingerprint(content))
      return backup;
  }
}

}  // namespace

void require_replaceable(const fs::path& file) {
  // A rename would get past the file's own protection.
  constexpr fs::perms kAnyWrite =
      fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  if ((fs::status(file).permissions() & kAnyWrite) == fs::perms::none ||
      !std::fstream(file, std::ios::in | std::ios::out))
    throw FileError(file, "is read-only; without --in-place, a copy is written");
  const PendingFile trial(fs::canonical(file));
}

fs::path replace_with_backup(const fs::path& file, std::string_view before,
                             std::string_view after) {
  require_replaceable(file);
  // A symbolic link stays one.
  PendingFile pending(fs::canonical(file));
  prepare(pending, after, file);
  fs::path backup = back_up(file, before);
  if (fingerprint_file(file) != fingerprint(before))
    throw FileError(
        file, "was saved by another program just now, and is left as that saved it; run again");
  pending.commit();
  return backup;
}

}  // namespace facetier
