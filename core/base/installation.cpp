#include "core/base/installation.h"

#include <array>
#include <cstdlib>

#include "core/base/error.h"

#ifdef _WIN32
#include <windows.h>
#elif defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

namespace facetier {
namespace fs = std::filesystem;

std::string_view version() { return FACETIER_VERSION; }

fs::path executable_path() {
#ifdef _WIN32
  std::array<wchar_t, 32768> name{};
  GetModuleFileNameW(nullptr, name.data(), static_cast<DWORD>(name.size()));
  return name.data();
#elif defined(__APPLE__)
  std::array<char, 4096> name{};
  auto size = static_cast<uint32_t>(name.size());
  _NSGetExecutablePath(name.data(), &size);
  return fs::canonical(name.data());
#else
  return fs::read_symlink("/proc/self/exe");
#endif
}

fs::path installed_model(std::string_view name) {
  const char* chosen = std::getenv("FACETIER_MODELS");
  const fs::path folder = chosen != nullptr
                              ? fs::path(chosen)
                              : executable_path().parent_path().parent_path() / "share/facetier";
  fs::path file = folder / name;
  if (!fs::exists(file)) throw FileError(file, "is missing: build or install facetier again");
  return file;
}

}  // namespace facetier
