#include "app/run/user_folders.h"

#include <cstdlib>

#include "core/base/error.h"
#include "core/base/files.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

fs::path user_cache() {
  if (fs::path chosen = folder_from("XDG_CACHE_HOME"); !chosen.empty()) return chosen;
#ifdef _WIN32
  fs::path folder = folder_from("LOCALAPPDATA");
#elif defined(__APPLE__)
  fs::path folder = folder_from("HOME", "Library/Caches");
#else
  fs::path folder = folder_from("HOME", ".cache");
#endif
  return folder.empty() ? fs::temp_directory_path() : folder;
}

}  // namespace

fs::path folder_from(const char* variable, const fs::path& below) {
#ifdef _WIN32
  const wchar_t* value = _wgetenv(fs::path(variable).c_str());
#else
  const char* value = std::getenv(variable);
#endif
  return value == nullptr || *value == 0 ? fs::path() : value / below;
}

fs::path cache_folder_for(const fs::path& file) {
  constexpr std::chrono::days kKeptFor{30};
  const fs::path cache = user_cache() / "facetier" / "recognizer";
  fs::path folder = cache / fingerprint(utf8(fs::absolute(file)));
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw FileError(folder, "cannot be created ({})", error.message());
  const auto now = fs::file_time_type::clock::now();
  fs::last_write_time(folder, now, error);
  for (const fs::directory_entry& entry : fs::directory_iterator(cache, error)) {
    if (const auto used = entry.last_write_time(error); !error && used < now - kKeptFor)
      fs::remove_all(entry.path(), error);
  }
  return folder;
}

}  // namespace facetier
