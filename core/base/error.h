#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <stdexcept>
#include <string>
#include <utility>

#include "core/base/paths.h"

namespace facetier {

/// A file that cannot be read, written or used. The message names the file and the cause.
class FileError : public std::runtime_error {
 public:
  /// With a message that another one had.
  explicit FileError(const std::string& message) : std::runtime_error(message) {}

  template <class... Args>
  FileError(const std::filesystem::path& file, fmt::format_string<Args...> cause, Args&&... args)
      : std::runtime_error(utf8(file) + ": " + fmt::format(cause, std::forward<Args>(args)...)) {}
};

/// A file whose format is of a later version than this facetier reads.
class NewerFormat : public FileError {
 public:
  explicit NewerFormat(const std::filesystem::path& file)
      : FileError(file, "was written by a newer facetier") {}
};

/// A request that makes no sense, whatever the files hold.
class UsageError : public std::runtime_error {
 public:
  template <class... Args>
  explicit UsageError(fmt::format_string<Args...> cause, Args&&... args)
      : std::runtime_error(fmt::format(cause, std::forward<Args>(args)...)) {}
};

}  // namespace facetier
