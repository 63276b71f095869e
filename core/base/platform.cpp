#include "core/base/platform.h"

#include <fcntl.h>

#include <array>
#include <cstdlib>

#include "core/base/error.h"

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <dlfcn.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#endif
#ifdef __linux__
#include <sys/xattr.h>
#endif

namespace facetier {
namespace fs = std::filesystem;

#ifdef _WIN32

fs::path folder_from(const char* variable, const fs::path& below) {
  const wchar_t* value = _wgetenv(fs::path(variable).c_str());
  return value == nullptr || *value == 0 ? fs::path() : value / below;
}

fs::path user_cache_folder() { return folder_from("LOCALAPPDATA"); }

std::vector<fs::path> program_folders() {
  return {folder_from("LOCALAPPDATA"), folder_from("LOCALAPPDATA", "Programs"),
          folder_from("ProgramFiles"), folder_from("ProgramFiles(x86)")};
}

const char* camera_driver() { return "dshow"; }

fs::path this_library() {
  HMODULE library = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                     reinterpret_cast<LPCWSTR>(&this_library), &library);
  std::array<wchar_t, 32768> name{};
  GetModuleFileNameW(library, name.data(), static_cast<DWORD>(name.size()));
  return name.data();
}

void* library_function(const fs::path& library, const char* name) {
  const HMODULE loaded = LoadLibraryW(fs::absolute(library).c_str());
  const FARPROC function = loaded != nullptr ? GetProcAddress(loaded, name) : nullptr;
  if (function != nullptr) return reinterpret_cast<void*>(function);
  throw FileError(library, "cannot be loaded ({})", std::system_category().message(GetLastError()));
}

int open_descriptor(const fs::path& file) { return _wopen(file.c_str(), _O_RDONLY | _O_BINARY); }

bool flush_to_disk(const fs::path& file) {
  const int handle = _wopen(file.c_str(), _O_WRONLY);
  const bool flushed = handle >= 0 && _commit(handle) == 0;
  if (handle >= 0) _close(handle);
  return flushed;
}

// A new file takes its rights from its folder there.
void copy_access(const fs::path& /*from*/, const fs::path& /*to*/) {}

FileLock::FileLock(const fs::path& file) : file_(file) {
  while (true) {
    handle_ = reinterpret_cast<std::intptr_t>(CreateFileW(
        file_.c_str(), GENERIC_READ, 0, nullptr, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, nullptr));
    if (handle_ != -1 || GetLastError() != ERROR_SHARING_VIOLATION) return;
    Sleep(20);
  }
}

FileLock::~FileLock() {
  if (handle_ != -1) CloseHandle(reinterpret_cast<HANDLE>(handle_));
}

#else

fs::path folder_from(const char* variable, const fs::path& below) {
  const char* value = std::getenv(variable);
  return value == nullptr || *value == 0 ? fs::path() : value / below;
}

#ifdef __APPLE__
fs::path user_cache_folder() { return folder_from("HOME", "Library/Caches"); }

std::vector<fs::path> program_folders() {
  return {"/Applications", folder_from("HOME", "Applications")};
}

const char* camera_driver() { return "avfoundation"; }
#else
fs::path user_cache_folder() { return folder_from("HOME", ".cache"); }

std::vector<fs::path> program_folders() {
  std::vector<fs::path> folders{"/opt", "/usr/local"};
  for (const char* below : {"", "opt", "Applications", ".local/share"})
    folders.push_back(folder_from("HOME", below));
  return folders;
}

const char* camera_driver() { return "v4l2"; }
#endif

fs::path this_library() {
  Dl_info library{};
  dladdr(reinterpret_cast<void*>(&this_library), &library);
  return fs::canonical(library.dli_fname);
}

void* library_function(const fs::path& library, const char* name) {
  // A bare name would be looked for among the system's libraries.
  void* loaded = dlopen(fs::absolute(library).c_str(), RTLD_NOW | RTLD_LOCAL);
  void* function = loaded != nullptr ? dlsym(loaded, name) : nullptr;
  if (function == nullptr) throw FileError(library, "cannot be loaded ({})", dlerror());
  return function;
}

int open_descriptor(const fs::path& file) { return open(file.c_str(), O_RDONLY | O_CLOEXEC); }

bool flush_to_disk(const fs::path& file) {
  const int handle = open(file.c_str(), O_WRONLY);
  const bool flushed = handle >= 0 && fsync(handle) == 0;
  if (handle >= 0) close(handle);
  return flushed;
}

void copy_access(const fs::path& from, const fs::path& to) {
  struct stat model{};
  if (stat(from.c_str(), &model) != 0) return;
  // Only root can give a file away, but any member of a group can give it to that.
  for (const uid_t owner : {model.st_uid, static_cast<uid_t>(-1)}) {
    if (chown(to.c_str(), owner, model.st_gid) == 0) break;
  }
  chmod(to.c_str(), (model.st_mode & 07777) | S_IRUSR | S_IWUSR);
#ifdef __linux__
  constexpr const char* kAccessList = "system.posix_acl_access";
  std::array<char, 4096> list{};
  if (const ssize_t size = getxattr(from.c_str(), kAccessList, list.data(), list.size()); size > 0)
    setxattr(to.c_str(), kAccessList, list.data(), size, 0);
#endif
}

FileLock::FileLock(const fs::path& file) : file_(fs::absolute(file)) {
  while (true) {
    const int handle = open(file_.c_str(), O_RDONLY | O_CREAT | O_CLOEXEC, 0666);
    handle_ = handle;
    if (handle < 0 || flock(handle, LOCK_EX) != 0) return;
    // Whoever held it before has removed the file, unless it was killed.
    if (struct stat held{}; fstat(handle, &held) != 0 || held.st_nlink > 0) return;
    close(handle);
  }
}

FileLock::~FileLock() {
  if (handle_ < 0) return;
  unlink(file_.c_str());
  close(static_cast<int>(handle_));
}

#endif

}  // namespace facetier
