#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace facetier {

/// All text in facetier is UTF-8, which on Windows is not what a path's own conversions assume.
inline std::string utf8(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

inline std::filesystem::path utf8_path(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

/// `base` with text added to its last name: ("out/a.b", ".eaf") gives "out/a.b.eaf".
inline std::filesystem::path with_suffix(std::filesystem::path base, std::string_view suffix) {
  return base += utf8_path(suffix);
}

}  // namespace facetier
