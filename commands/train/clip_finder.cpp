#include "commands/train/clip_finder.h"

#include "core/base/error.h"
#include "core/base/paths.h"

namespace facetier {
namespace fs = std::filesystem;

const fs::path& ClipFinder::find(std::string name, const fs::path& table) {
  if (name.empty()) throw FileError(table, "has a row with no clip");
  std::ranges::replace(name, '\\', '/');
  const fs::path beside = table.parent_path() / utf8_path(name);
  fs::path& known = found_[beside];
  if (!known.empty()) return known;
  for (const fs::path& folder :
       {table.parent_path(), media_folder_.empty() ? table.parent_path() : media_folder_}) {
    for (const char* ending : {"", ".gz"}) {
      const fs::path media = finder_.find(folder / utf8_path(name + ending));
      if (!media.empty()) return known = fs::canonical(media);
    }
  }
  throw FileError(table, "there is no file {}", utf8(beside));
}

}  // namespace facetier
