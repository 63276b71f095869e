#include "corpus/file_finder.h"

#include "core/base/paths.h"
#include "core/base/text.h"

namespace facetier {
namespace fs = std::filesystem;

fs::path FileFinder::find(const fs::path& file) {
  if (std::error_code ignored; file.empty() || fs::exists(file, ignored)) return file;
  if (!file.has_relative_path()) return {};
  const fs::path folder = find(file.parent_path());
  if (folder.empty() && file.has_parent_path()) return {};
  const std::string name = folded(utf8(file.filename()));
  if (name.empty() || name == "." || name == "..") return folder / file.filename();
  const auto& names = names_in(folder);
  return names.count(name) == 1 ? folder / names.find(name)->second : fs::path();
}

const std::multimap<std::string, fs::path>& FileFinder::names_in(const fs::path& folder) {
  const auto [listing, is_new] = listings_.try_emplace(folder);
  if (std::error_code ignored; is_new) {
    for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, ignored))
      listing->second.emplace(folded(utf8(entry.path().filename())), entry.path().filename());
  }
  return listing->second;
}

}  // namespace facetier
