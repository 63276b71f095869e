#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "core/timeline/timeline.h"

namespace facetier {

/// "file:///C:/x" gives "C:/x", and "file:///x" gives "/x". Empty for another host or scheme.
std::string local_path(std::string url);

/// "take%202" gives "take 2". ELAN does not write such URLs, but other programs do.
std::string percent_decoded(std::string_view url);

/// How an EAF names another file. ELAN's "URLs" are raw paths: nothing in them is percent-encoded.
struct FileLink {
  std::string url;
  /// Starts with "./" or "../"; empty if the file lies on another drive.
  std::string relative_url;

  static FileLink to(const std::filesystem::path& file, const std::filesystem::path& from_eaf);

  /// The URL's folders and file name, to compare and to show; not a path to open.
  [[nodiscard]] std::filesystem::path path() const;

  /// Where ELAN looks for the file, in order. A URL of any other scheme than file: is not among
  /// them.
  [[nodiscard]] std::vector<std::filesystem::path> places(
      const std::filesystem::path& from_eaf) const;
  /// The first of those that is there.
  [[nodiscard]] std::optional<std::filesystem::path> find(
      const std::filesystem::path& from_eaf) const;
};

struct MediaLink {
  FileLink link;
  std::string mime_type;
  /// The time in the media file at which annotation time starts.
  Milliseconds time_origin = 0;

  static MediaLink to_video(const std::filesystem::path& video,
                            const std::filesystem::path& from_eaf);
  [[nodiscard]] std::string name() const;
  [[nodiscard]] bool is_video() const { return !mime_type.starts_with("audio/"); }
};

}  // namespace facetier
