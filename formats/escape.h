#pragma once

#include <map>
#include <string>
#include <string_view>

namespace facetier {

/// Text with each of some letters replaced.
inline std::string replaced(std::string_view text,
                            const std::map<char, std::string_view>& letters) {
  std::string result;
  for (const char letter : text) {
    if (letters.contains(letter)) result += letters.at(letter);
    else result += letter;
  }
  return result;
}

/// Text as it stands between the tags of HTML or WebVTT.
inline std::string as_markup(std::string_view text) {
  return replaced(text, {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}});
}

}  // namespace facetier
