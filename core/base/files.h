#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace facetier {

/// Throws a FileError that says why, unless this is a readable, regular file with content.
void require_file(const std::filesystem::path& file);

/// Changes when a file's size or time of change does, and is found without reading it.
std::string file_stamp(const std::filesystem::path& file);

/// A whole file, refused if it is larger than the limit.
std::string read_file(const std::filesystem::path& file, std::uintmax_t limit_megabytes = 512);

/// 32 hexadecimal digits that change when the content does (XXH3, 128 bits).
std::string fingerprint(std::string_view content);
std::string fingerprint_file(const std::filesystem::path& file);

/// A file that appears under its name only when it is complete. Until then it lies beside its
/// target under a hidden name, and is removed if it is never committed. Whoever could use a
/// file that it replaces can use it too.
class PendingFile {
 public:
  explicit PendingFile(std::filesystem::path target);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  [[nodiscard]] const std::filesystem::path& target() const { return target_; }
  /// For writers that open the file themselves.
  [[nodiscard]] const std::filesystem::path& temporary() const { return temporary_; }

  void write(std::string_view bytes);
  /// Ends writing, so that `temporary()` can be read.
  void close();
  void commit();

 private:
  std::filesystem::path target_;
  std::filesystem::path temporary_;
  std::ofstream stream_;
};

/// Copies a file in one step.
void copy_whole_file(const std::filesystem::path& from, const std::filesystem::path& to);

/// Replaces or creates a file in one step.
void write_file(const std::filesystem::path& file, std::string_view content);

}  // namespace facetier
