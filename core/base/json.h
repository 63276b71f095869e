#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <string_view>

#include "core/base/error.h"

namespace facetier {

using Json = nlohmann::json;

/// Throws a std::exception if the text is not JSON, or is nested deeper than 32 levels.
Json parse_json(std::string_view text);

/// The name of the format that a file says it has; empty if it names none.
std::string json_format_of(const std::filesystem::path& file);

/// One of facetier's JSON files, which each name their format and its version.
struct JsonFormat {
  std::string_view name;
  int version;

  /// The text of a file with this content.
  [[nodiscard]] std::string write(Json content) const;

  /// Turns a file's content into a value. Whatever `convert` throws is put down to the file.
  template <class Convert>
  auto read(const std::filesystem::path& file, Convert convert) const {
    const Json content = load(file);
    try {
      return convert(content);
    } catch (const std::exception& error) {
      throw FileError(file, "is a damaged {} file ({})", name, error.what());
    }
  }

 private:
  [[nodiscard]] Json load(const std::filesystem::path& file) const;
};

}  // namespace facetier
