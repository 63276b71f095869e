#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace facetier {

/// Finds files whose names have changed in case, or in how their accents are stored, as they do in
/// a copy from another system. It lists each folder once.
class FileFinder {
 public:
  /// The file at this path, or else the only one that is spelt otherwise. Empty if there is none.
  std::filesystem::path find(const std::filesystem::path& file);

  /// The names in a folder, by their folded form.
  const std::multimap<std::string, std::filesystem::path>& names_in(
      const std::filesystem::path& folder);

 private:
  std::map<std::filesystem::path, std::multimap<std::string, std::filesystem::path>> listings_;
};

}  // namespace facetier
