#include "corpus/cameras.h"

#include <algorithm>
#include <utility>

#include "core/base/error.h"
#include "core/base/text.h"
#include "formats/eaf/eaf_header.h"
#include "formats/eaf/eaf_reader.h"
#include "formats/openface/openface.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

std::string name_key(const fs::path& file) { return lower_case(valid_utf8(utf8(file.filename()))); }

/// A video that an EAF links or is given. Its camera has no file while it is not found.
struct Video {
  Camera camera;
  FileLink link;

  [[nodiscard]] bool is_found() const { return !camera.input.file.empty(); }
};

std::vector<Video> linked_videos(const xml::Document& eaf, const fs::path& file) {
  std::vector<Video> videos;
  const std::vector<MediaLink> media = read_media(eaf);
  for (size_t i = 0; i < media.size(); ++i) {
    const fs::path name = media[i].link.path().filename();
    const fs::path found = media[i].link.find(file).value_or("");
    if (name.empty() || has_own_ending(name) || (!found.empty() && is_own_video(found))) continue;
    if (media[i].mime_type.starts_with("video/") || (media[i].is_video() && has_video_ending(name)))
      videos.push_back(
          {{.input = {found}, .origin = media[i].time_origin, .link = i}, media[i].link});
  }
  return videos;
}

/// Numbers the videos: as an earlier run did, and the others in order. Gives those that are found.
std::vector<Camera> numbered(std::vector<Video> videos, const xml::Document& eaf) {
  const EafHeader header(eaf);
  constexpr int kMostRemembered = 32;
  std::set<int> taken;
  for (Video& video : videos) {
    video.camera.number = 0;
    const std::string name =
        name_key(video.is_found() ? video.camera.input.file : video.link.path());
    for (int number = 1; number <= kMostRemembered && video.camera.number == 0; ++number) {
      if (lower_case(header.property(Camera::property(number))) == name &&
          taken.insert(number).second)
        video.camera.number = number;
    }
  }
  std::vector<Camera> cameras;
  for (Video& video : videos) {
    for (int number = 1; video.camera.number == 0; ++number) {
      if (taken.insert(number).second) video.camera.number = number;
    }
    if (video.is_found()) cameras.push_back(video.camera);
  }
  for (Camera& camera : cameras) camera.one_of_several = cameras.size() > 1 || camera.number > 1;
  return cameras;
}

/// How many names two paths share at their ends.
size_t common_tail(fs::path one, fs::path other) {
  size_t count = 0;
  for (; one.has_filename() && name_key(one) == name_key(other); ++count) {
    one = one.parent_path();
    other = other.parent_path();
  }
  return count;
}

}  // namespace

std::string Camera::signer_id(size_t index, size_t count) const {
  if (!one_of_several) return fmt::format("S{}", index + 1);
  constexpr size_t kLetters = 26;
  return fmt::format(
      "S{}{}", number,
      std::string(count > 1 ? 1 + index / kLetters : 0, static_cast<char>('a' + index % kLetters)));
}

std::string Camera::property(int number) { return fmt::format("facetier.video.{}", number); }

std::string place_property(const std::string& name) { return "facetier.signer." + name; }

bool names_video(const std::string& name, const fs::path& video) {
  const fs::path named = utf8_path(name).lexically_normal();
  return !name.empty() &&
         (name_key(recording_name(video)) == lower_case(name) ||
          std::cmp_equal(common_tail(named, fs::absolute(video).lexically_normal()),
                         std::ranges::distance(named.relative_path())));
}

CameraFinder::CameraFinder(const fs::path& media_folder) {
  if (media_folder.empty()) return;
  for (const fs::path& file : files_in(media_folder)) media_.emplace(name_key(file), file);
}

std::optional<fs::path> CameraFinder::in_media_folder(const FileLink& link,
                                                      const fs::path& eaf) const {
  // Corpora repeat names such as cam1.mp4, so the folders that the link names decide.
  std::multimap<size_t, fs::path, std::greater<>> ranked;
  for (auto [entry, end] = media_.equal_range(name_key(link.path())); entry != end; ++entry)
    ranked.emplace(common_tail(link.path(), fs::absolute(entry->second)), entry->second);
  if (ranked.empty()) return std::nullopt;
  if (ranked.count(ranked.begin()->first) > 1) {
    throw FileError(
        eaf,
        "its video could be {} or {}; name the right one with: facetier annotate VIDEO --into EAF",
        utf8(ranked.begin()->second), utf8(std::next(ranked.begin())->second));
  }
  return ranked.begin()->second;
}

std::optional<fs::path> CameraFinder::namesake(const fs::path& eaf) {
  const fs::path folder = eaf.parent_path();
  const auto [listed, is_new] = recordings_.try_emplace(folder);
  if (std::error_code ignored; is_new) {
    for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
      if (entry.is_regular_file(ignored)) listed->second.insert(entry.path().filename());
    }
  }
  std::optional<fs::path> table;
  for (auto name = listed->second.lower_bound(eaf.stem());
       name != listed->second.end() && name->native().starts_with(eaf.stem().native()); ++name) {
    if (recording_name(*name) != eaf.stem()) continue;
    if (has_video_ending(*name)) return folder / *name;
    if (is_table(*name) && is_openface_table(folder / *name)) table = folder / *name;
  }
  return table;
}

std::vector<Camera> CameraFinder::linked(const xml::Document& eaf, const fs::path& eaf_file,
                                         std::vector<std::string>& warnings) {
  std::vector<Video> videos = linked_videos(eaf, eaf_file);
  for (Video& video : videos) {
    if (!video.is_found())
      video.camera.input.file = in_media_folder(video.link, eaf_file).value_or("");
  }
  if (std::ranges::none_of(videos, &Video::is_found)) {
    if (const std::optional<fs::path> file = namesake(eaf_file)) {
      if (videos.empty()) videos.emplace_back();
      else
        warnings.push_back(fmt::format("{} was not found, so {} was taken for it",
                                       videos[0].link.url, utf8(*file)));
      videos[0].camera.input.file = *file;
    }
  }
  std::erase_if(videos, [](const Video& video) {
    return video.is_found() && is_own_video(video.camera.input.file);
  });
  if (!videos.empty() && std::ranges::none_of(videos, &Video::is_found)) {
    throw FileError(eaf_file,
                    "its video {} was not found{}; name its folder with --media-dir, or use: "
                    "facetier annotate VIDEO --into EAF",
                    videos[0].link.url,
                    !videos[0].link.url.empty() && local_path(videos[0].link.url).empty()
                        ? " (only local files are opened)"
                        : "");
  }
  for (const Video& video : videos) {
    if (!video.is_found())
      warnings.push_back(
          fmt::format("no tiers from {}: it was not found; try --media-dir", video.link.url));
  }
  return numbered(videos, eaf);
}

std::vector<Camera> CameraFinder::named(const xml::Document& eaf, const fs::path& eaf_file,
                                        std::span<const fs::path> files,
                                        std::vector<std::string>& warnings) {
  std::vector<Video> videos = linked_videos(eaf, eaf_file);
  const size_t linked = videos.size();
  std::set<fs::path> wanted;
  for (const fs::path& file : files) {
    if (std::ranges::any_of(wanted,
                            [&](const fs::path& other) { return fs::equivalent(file, other); }))
      continue;
    wanted.insert(file);
    auto video = std::ranges::find_if(videos, [&](const Video& one) {
      return one.is_found() && fs::equivalent(one.camera.input.file, file);
    });
    if (video == videos.end()) {
      video = std::ranges::find_if(videos, [&](const Video& one) {
        return !wanted.contains(one.camera.input.file) &&
               name_key(recording_name(one.link.path())) == name_key(recording_name(file));
      });
    }
    if (video != videos.end()) {
      video->camera.input.file = file;
    } else if (files.size() == 1 && linked == 1 && (is_table(file) || !videos[0].is_found())) {
      // It can only be the same recording, under another name or in another form.
      videos[0].camera = {.input = {file}, .origin = videos[0].camera.origin};
    } else {
      videos.push_back({{.input = {file}}});
      if (std::ranges::any_of(videos, [](const Video& one) { return one.camera.origin != 0; }))
        warnings.push_back(
            fmt::format("{} is not among the EAF's videos, so it has no offset", utf8(file)));
    }
  }
  // Where no link is one of these files, the dead ones may well be their old names.
  if (std::ranges::none_of(std::span(videos).first(linked), &Video::is_found))
    std::erase_if(videos, [](const Video& video) { return !video.is_found(); });
  std::vector<Camera> cameras = numbered(videos, eaf);
  std::erase_if(cameras, [&](const Camera& camera) { return !wanted.contains(camera.input.file); });
  return cameras;
}

}  // namespace facetier
