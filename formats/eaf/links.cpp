#include "formats/eaf/links.h"

#include <algorithm>
#include <charconv>
#include <vector>

#include "core/base/paths.h"
#include "core/base/text.h"

namespace facetier {
namespace fs = std::filesystem;

std::string local_path(std::string url) {
  std::ranges::replace(url, '\\', '/');
  if (lower_case(url).starts_with("file:")) url.erase(0, 5);
  if (url.starts_with("///")) url.erase(0, url.find_first_not_of('/') - 1);
  if (url.starts_with("//") || url.find("://") != std::string::npos) return "";
  // Older ELANs wrote a relative URL as "file:/./x".
  if ((url.size() > 2 && url[0] == '/' && url[2] == ':') || url.starts_with("/./") ||
      url.starts_with("/../"))
    url.erase(0, 1);
  return url;
}

std::string percent_decoded(std::string_view url) {
  std::string text;
  for (size_t i = 0; i < url.size(); ++i) {
    unsigned char byte = 0;
    const bool escape =
        url[i] == '%' && i + 2 < url.size() &&
        std::from_chars(&url[i + 1], &url[i + 1] + 2, byte, 16).ptr == &url[i + 1] + 2;
    text += escape && byte != 0 ? static_cast<char>(byte) : url[i];
    i += escape && byte != 0 ? 2 : 0;
  }
  return is_utf8(text) ? text : std::string(url);
}

FileLink FileLink::to(const fs::path& file, const fs::path& from_eaf) {
  const fs::path target = fs::weakly_canonical(fs::absolute(file).parent_path()) / file.filename();
  const std::string absolute = utf8(target);
  const std::string relative =
      utf8(target.lexically_relative(fs::weakly_canonical(fs::absolute(from_eaf).parent_path())));
  const char* scheme = absolute.starts_with("//")  ? "file:"
                       : absolute.starts_with('/') ? "file://"
                                                   : "file:///";
  return {scheme + absolute,
          relative.empty() || relative.starts_with("../") ? relative : "./" + relative};
}

fs::path FileLink::path() const {
  std::string named = url.empty() ? relative_url : url;
  std::ranges::replace(named, '\\', '/');
  return utf8_path(named);
}

std::vector<fs::path> FileLink::places(const fs::path& from_eaf) const {
  const fs::path folder = from_eaf.parent_path();
  const fs::path name = path().filename();
  return {folder / utf8_path(local_path(url)), folder / name,
          folder / utf8_path(local_path(relative_url)), folder / "../Media" / name,
          folder / "../media" / name};
}

std::optional<fs::path> FileLink::find(const fs::path& from_eaf) const {
  for (const fs::path& place : places(from_eaf)) {
    if (std::error_code ignored; fs::is_regular_file(place, ignored)) return place;
  }
  return std::nullopt;
}

std::string MediaLink::name() const { return utf8(link.path().filename()); }

MediaLink MediaLink::to_video(const fs::path& video, const fs::path& from_eaf) {
  const std::string extension = lower_case(utf8(video.extension()));
  std::string type = "video/*";
  if (extension == ".mp4" || extension == ".m4v") type = "video/mp4";
  if (extension == ".mpg" || extension == ".mpeg") type = "video/mpeg";
  if (extension == ".mov" || extension == ".qt") type = "video/quicktime";
  return {FileLink::to(video, from_eaf), type};
}

}  // namespace facetier
