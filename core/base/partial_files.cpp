#include "core/base/partial_files.h"

#include <map>
#include <random>
#include <set>

#include "core/base/error.h"
#include "core/base/files.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view kEnding = ".partial";

std::string prefix_for(const fs::path& target) {
  return fmt::format(".facetier-{:.12}", fingerprint(utf8(target.filename())));
}

}  // namespace

fs::path partial_file_for(const fs::path& target) {
  return target.parent_path() /
         fmt::format("{}-{:08x}{}", prefix_for(target), std::random_device{}(), kEnding);
}

void remove_partial_files(std::span<const fs::path> targets) {
  std::map<fs::path, std::set<std::string>> prefixes;
  for (const fs::path& target : targets)
    prefixes[fs::absolute(target).parent_path()].insert(prefix_for(target));
  std::error_code ignored;
  for (const auto& [folder, ours] : prefixes) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
      const std::string name = utf8(entry.path().filename());
      if (name.ends_with(kEnding) && ours.contains(name.substr(0, name.rfind('-'))))
        fs::remove(entry.path(), ignored);
    }
  }
}

}  // namespace facetier
