#include "corpus/cameras.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"
#include "corpus/file_kinds.h"
#include "formats/eaf/eaf_header.h"
#include "formats/openface/openface.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

std::string name_key(const fs::path& file) { return folded(utf8(file.filename())); }

bool is_found(const Camera& camera) { return !camera.file.empty(); }

Camera unlinked(const fs::path& file, Milliseconds origin = 0) {
  return {file, valid_utf8(utf8(file.filename())), origin};
}

/// Numbers the videos: as an earlier run did, and the others in order.
void number(std::vector<Camera>& cameras, const xml::Document& eaf) {
  constexpr int kMostRemembered = 32;
  const auto remembered = EafHeader(eaf).properties(kVideoProperty);
  std::set<int> taken;
  for (Camera& camera : cameras) {
    camera.number = 0;
    for (int number = 1; number <= kMostRemembered && camera.number == 0; ++number) {
      const auto name = remembered.find(std::to_string(number));
      if (name != remembered.end() &&
          folded(name->second) ==
              (is_found(camera) ? name_key(camera.file) : folded(camera.name)) &&
          taken.insert(number).second)
        camera.number = number;
    }
  }
  const bool several = std::ranges::count_if(cameras, [](const Camera& camera) {
                         return is_found(camera) || camera.number > 0;
                       }) > 1;
  for (Camera& camera : cameras) {
    for (int number = 1; camera.number == 0; ++number) {
      if (taken.insert(number).second) camera.number = number;
    }
    camera.one_of_several = several || camera.number > 1;
  }
}

}  // namespace

std::vector<Camera> CameraFinder::linked_videos(const Bundle& bundle) {
  std::vector<Camera> cameras;
  for (int i = 0; i < std::ssize(bundle.media); ++i) {
    const MediaLink& media = bundle.media[i];
    const fs::path name = utf8_path(media.name());
    if (name.empty() ||
        !(media.mime_type.starts_with("video/") || (media.is_video() && has_video_ending(name))))
      continue;
    fs::path file = media.link.find(bundle.file).value_or("");
    const FileLink decoded{percent_decoded(media.link.url),
                           percent_decoded(media.link.relative_url)};
    for (const FileLink& link : {media.link, decoded}) {
      for (const fs::path& place : link.places(bundle.file)) {
        if (std::error_code ignored;
            file.empty() && fs::is_regular_file(files_.find(place), ignored))
          file = files_.find(place);
      }
    }
    if (is_own_video(file.empty() ? bundle.file.parent_path() / name : file)) continue;
    cameras.push_back({file, media.name(), media.time_origin, i});
    if (!file.empty()) claimed_.insert(fs::canonical(file));
  }
  return cameras;
}

fs::path CameraFinder::search(const FileLink& link, const fs::path& eaf) {
  for (const fs::path& folder : folders_) {
    const auto [entry, is_new] = indexes_.try_emplace(folder);
    Index& index = entry->second;
    for (const fs::path& file : is_new ? files_in(folder, except_) : std::vector<fs::path>()) {
      if (fs::exists(file)) index.files.emplace(name_key(file), file);
      index.folders.insert(name_key(file.parent_path()));
    }
    for (const fs::path& path : {link.path(), utf8_path(percent_decoded(utf8(link.path())))}) {
      // Corpora repeat names such as cam1.mp4, so the folders that the link names decide.
      std::multimap<size_t, fs::path, std::greater<>> ranked;
      for (auto [file, end] = index.files.equal_range(name_key(path)); file != end; ++file)
        ranked.emplace(common_tail(path, fs::absolute(file->second)), file->second);
      if (ranked.empty()) continue;
      const auto& [shared, best] = *ranked.begin();
      if (ranked.count(shared) > 1) {
        throw FileError(eaf,
                        "its video could be {} or {}; name the right one with: facetier annotate "
                        "VIDEO --into EAF",
                        utf8(best), utf8(std::next(ranked.begin())->second));
      }
      const std::string session = name_key(path.parent_path());
      if (shared > 1) claimed_.insert(fs::canonical(best));
      else if (index.folders.contains(session) || session == name_key(eaf.stem()))
        doubtful_[eaf] = best;
      return best;
    }
  }
  return {};
}

void CameraFinder::require_unclaimed(const Bundle& bundle) const {
  const auto video = doubtful_.find(bundle.file);
  if (video == doubtful_.end() || !claimed_.contains(fs::canonical(video->second))) return;
  throw FileError(bundle.file,
                  "its video was not found, and {} is another EAF's; if it is this one's too, use: "
                  "facetier annotate VIDEO --into EAF",
                  utf8(video->second));
}

fs::path CameraFinder::namesake(const fs::path& eaf, const fs::path& folder) {
  const std::string stem = name_key(eaf.stem());
  const auto& listed = files_.names_in(folder);
  std::set<fs::path> names;
  for (auto name = listed.lower_bound(stem + '.');
       name != listed.end() && name->first.starts_with(stem + '.'); ++name) {
    if (name_key(recording_name(name->second)) == stem && fs::exists(folder / name->second))
      names.insert(folder / name->second);
  }
  const auto is_video = [](const fs::path& file) {
    return has_video_ending(file) && !is_own_video(file);
  };
  const auto is_tracks = [](const fs::path& file) {
    return is_table(file) && is_openface_table(file);
  };
  auto found = std::ranges::find_if(names, is_video);
  if (found == names.end()) found = std::ranges::find_if(names, is_tracks);
  return found == names.end() ? fs::path() : *found;
}

void CameraFinder::find_linked(const xml::Document& eaf, Bundle& bundle, bool needed) {
  const std::vector<MediaLink>& media = bundle.media;
  const auto url_of = [&](const Camera& camera) {
    const FileLink& link = media[camera.link].link;
    return link.url.empty() ? link.relative_url : link.url;
  };
  std::vector<Camera>& all = bundle.linked = linked_videos(bundle);
  std::erase_if(all, [&](Camera& camera) {
    if (is_found(camera)) return false;
    camera.file = search(media[camera.link].link, bundle.file);
    return is_found(camera) && is_own_video(camera.file);
  });
  if (std::ranges::none_of(all, is_found)) {
    fs::path file = namesake(bundle.file, bundle.file.parent_path());
    // An EAF that was made from an OpenFace table links nothing.
    if (file.empty() && all.empty() && !folders_.empty()) file = namesake(bundle.file, folders_[0]);
    if (!file.empty() && all.empty()) {
      all = {unlinked(file)};
    } else if (!file.empty()) {
      all[0].file = file;
      bundle.warnings.push_back(
          fmt::format("{} was not found, so {} was taken for it", url_of(all[0]), utf8(file)));
    }
  }
  if (needed && !all.empty() && std::ranges::none_of(all, is_found)) {
    throw FileError(bundle.file,
                    "its video {} was not found{}; name its folder with --media-dir, or use: "
                    "facetier annotate VIDEO --into EAF",
                    url_of(all[0]),
                    local_path(url_of(all[0])).empty() ? " (only local files are opened)" : "");
  }
  number(all, eaf);
  for (const Camera& camera : all) {
    if (is_found(camera)) bundle.cameras.push_back(camera);
    else if (needed)
      bundle.warnings.push_back(
          fmt::format("no tiers from {}: it was not found; try --media-dir", url_of(camera)));
  }
}

void CameraFinder::take_named(const xml::Document& eaf, Bundle& bundle,
                              std::span<const fs::path> files) {
  std::vector<Camera>& all = bundle.linked = linked_videos(bundle);
  const size_t linked = all.size();
  std::set<fs::path> wanted;
  for (const fs::path& file : files) {
    const auto is_same = [&](const fs::path& other) {
      return !other.empty() && fs::equivalent(file, other);
    };
    if (std::ranges::any_of(wanted, is_same)) continue;
    wanted.insert(file);
    auto camera = std::ranges::find_if(all, is_same, &Camera::file);
    if (camera == all.end()) {
      camera = std::ranges::find_if(all, [&](const Camera& one) {
        return !wanted.contains(one.file) &&
               name_key(recording_name(utf8_path(one.name))) == name_key(recording_name(file));
      });
    }
    if (camera != all.end()) {
      camera->file = file;
    } else if (files.size() == 1 && linked == 1 && (!has_pictures(file) || !is_found(all[0]))) {
      // It can only be the same recording, under another name or in another form.
      all[0] = unlinked(file, all[0].origin);
    } else {
      if (std::ranges::any_of(all, [](const Camera& one) { return one.origin != 0; }))
        bundle.warnings.push_back(
            fmt::format("{} is not among the EAF's videos, so it has no offset", utf8(file)));
      all.push_back(unlinked(file));
    }
  }
  // Where no link is one of these files, the dead ones may well be their old names.
  if (std::ranges::none_of(std::span(all).first(linked), is_found))
    std::erase_if(all, std::not_fn(is_found));
  number(all, eaf);
  std::ranges::copy_if(all, std::back_inserter(bundle.cameras),
                       [&](const Camera& camera) { return wanted.contains(camera.file); });
}

}  // namespace facetier
