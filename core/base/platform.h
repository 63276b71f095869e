#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

// All that differs between Linux, macOS and Windows.

#ifdef _WIN32
#define FACETIER_EXPORT __declspec(dllexport)
#else
#define FACETIER_EXPORT __attribute__((visibility("default")))
#endif

namespace facetier {

/// The folder that an environment variable names, or one below it; empty if it is not set.
std::filesystem::path folder_from(const char* variable, const std::filesystem::path& below = {});
/// Where the user's programs keep what they can make again.
std::filesystem::path user_cache_folder();
/// Where programs are usually installed.
std::vector<std::filesystem::path> program_folders();

/// FFmpeg's input device for cameras.
const char* camera_driver();

/// The file that holds this code.
std::filesystem::path this_library();
/// A function of a shared library, which stays loaded. Throws a FileError if there is none.
void* library_function(const std::filesystem::path& library, const char* name);

/// A descriptor for reading a file's bytes; negative if it cannot be opened.
int open_descriptor(const std::filesystem::path& file);
/// Without this, a power cut soon after a rename can leave an empty file under the new name.
bool flush_to_disk(const std::filesystem::path& file);
/// Gives a file the owner, group and permissions of another, as far as the system lets us.
void copy_access(const std::filesystem::path& from, const std::filesystem::path& to);

/// Waits until no other thread or process holds the lock of this name. The file exists only while
/// it is held. On a file system without locks, nobody waits.
class FileLock {
 public:
  explicit FileLock(const std::filesystem::path& file);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  std::filesystem::path file_;
  std::intptr_t handle_ = -1;
};

}  // namespace facetier
