#include "core/base/installation.h"

#include <array>
#include <cstdlib>
#include <set>

#include "core/base/error.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace facetier {
namespace fs = std::filesystem;
namespace {

fs::path this_library() {
#ifdef _WIN32
  HMODULE library = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                     reinterpret_cast<LPCWSTR>(&this_library), &library);
  std::array<wchar_t, 32768> name{};
  GetModuleFileNameW(library, name.data(), static_cast<DWORD>(name.size()));
  return name.data();
#else
  Dl_info library{};
  dladdr(reinterpret_cast<void*>(&this_library), &library);
  return fs::canonical(library.dli_fname);
#endif
}

/// Found as the library loads, before anyone changes folder.
const fs::path library_folder = this_library().parent_path();
const fs::path installation = library_folder.parent_path();

}  // namespace

std::string_view version() { return FACETIER_VERSION; }

fs::path installed_program() { return installation / "bin" / FACETIER_PROGRAM; }

std::vector<fs::path> installed_libraries() {
  std::set<fs::path> libraries;
  for (const fs::directory_entry& entry : fs::directory_iterator(library_folder)) {
    if (utf8(entry.path().filename()).find("facetier_") != std::string::npos)
      libraries.insert(entry.path());
  }
  return {libraries.begin(), libraries.end()};
}

fs::path installed_model(std::string_view name) {
  const char* chosen = std::getenv("FACETIER_MODELS");
  const fs::path folder = chosen != nullptr ? fs::path(chosen) : installation / "share/facetier";
  fs::path file = folder / name;
  if (!fs::exists(file)) throw FileError(file, "is missing: build or install facetier again");
  return file;
}

}  // namespace facetier
