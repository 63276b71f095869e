#include "corpus/inputs.h"

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/media/video_reader.h"
#include "corpus/output_set.h"
#include "formats/openface/openface.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

constexpr std::array kVideoEndings{".3gp", ".asf", ".avi", ".dv",  ".flv",  ".m2ts", ".m2v", ".m4v",
                                   ".mkv", ".mod", ".mov", ".mp4", ".mpeg", ".mpg",  ".mts", ".mxf",
                                   ".ogv", ".qt",  ".ts",  ".vob", ".webm", ".wmv"};
constexpr std::array kOwnEndings{".overlay.mp4", ".amplified.mp4", ".review.mp4"};

bool ends_in(const fs::path& file, const auto& endings) {
  const std::string name = lower_case(utf8(file.filename()));
  return std::ranges::any_of(endings, [&](const char* ending) { return name.ends_with(ending); });
}

/// A recording with several signers is listed once for each.
void add_signers(Listed& listed, const Listed& again) {
  for (const auto& [place, id] : again.signers) {
    if (listed.signers.try_emplace(place, id).first->second == id &&
        (listed.signers.size() == 1 || !listed.signers.contains("")))
      continue;
    listed.fault = FileError(listed.file,
                             "is listed with two signers; give each their place, S1 or S2 from the "
                             "picture's left, in a column `position`")
                       .what();
  }
}

}  // namespace

bool is_table(const fs::path& file) { return ends_in(file, std::array{".csv", ".csv.gz", ".tsv"}); }
bool is_eaf(const fs::path& file) { return ends_in(file, std::array{".eaf"}); }
bool has_video_ending(const fs::path& file) { return ends_in(file, kVideoEndings); }

bool has_own_ending(const fs::path& file) { return ends_in(file, kOwnEndings); }

bool is_own_video(const fs::path& file) {
  try {
    return has_own_ending(file) || (has_video_ending(file) && has_own_mark(file));
  } catch (const FileError&) {
    // Tracking will say what is wrong with it.
    return false;
  }
}

void require_real_video(const fs::path& file) {
  if (is_own_video(file))
    throw FileError(
        file, "was amplified or drawn on by facetier, so it is never analysed; name the original");
}

fs::path recording_name(const fs::path& file) {
  return ends_in(file, std::array{".gz"}) ? file.stem().stem() : file.stem();
}

std::vector<fs::path> files_in(const fs::path& folder, const fs::path& except) {
  std::vector<fs::path> found;
  try {
    for (auto entry = fs::recursive_directory_iterator(folder); entry != fs::end(entry); ++entry) {
      const fs::path& file = entry->path();
      std::error_code ignored;
      if (utf8(file.filename()).starts_with('.') || file.filename() == kDefaultOutput ||
          fs::equivalent(file, except, ignored))
        entry.disable_recursion_pending();
      else if (!entry->is_directory()) found.push_back(file);
    }
  } catch (const fs::filesystem_error& error) {
    throw FileError(folder, "cannot be searched ({})", error.code().message());
  }
  std::ranges::sort(found);
  return found;
}

std::vector<Listed> list_files(std::span<const Listed> named, const fs::path& output_folder) {
  std::vector<Listed> files;
  std::map<fs::path, size_t> places;
  const auto add = [&](Listed one) {
    try {
      require_file(one.file);
      const auto [place, is_new] = places.try_emplace(fs::canonical(one.file), files.size());
      if (!is_new) return add_signers(files[place->second], one);
    } catch (const FileError& error) {
      one.fault = error.what();
    }
    files.push_back(std::move(one));
  };
  const auto is_passed_over = [](const fs::path& file) {
    return !is_eaf(file) && !(has_video_ending(file) && !is_own_video(file)) &&
           !(is_table(file) && is_openface_table(file));
  };
  for (const Listed& one : named) {
    const fs::path& path = one.file;
    if (!one.fault.empty()) {
      files.push_back(one);
      continue;
    }
    if (std::error_code ignored; !fs::is_directory(path, ignored)) {
      add(one);
      continue;
    }
    try {
      std::vector<fs::path> found = files_in(path, output_folder);
      std::erase_if(found, is_passed_over);
      if (found.empty()) throw FileError(path, "holds no video and no OpenFace table");
      for (const fs::path& file : found)
        add({.file = file,
             .subfolder = one.subfolder / file.lexically_relative(path).parent_path(),
             .signers = one.signers,
             .found_in_folder = true});
    } catch (const FileError& error) {
      files.push_back({.file = path, .fault = error.what()});
    }
  }
  return files;
}

fs::path Namer::base_for(const Listed& listed, std::span<const fs::path> also_sources) {
  const auto is_free = [&](const fs::path& base) {
    const Source earlier = OutputSet(base).source();
    const auto is_source = [&](const fs::path& file) { return earlier.is(file); };
    std::error_code ignored;
    return earlier.path.empty() || is_source(listed.file) ||
           fs::equivalent(with_suffix(base, ".eaf"), listed.file, ignored) ||
           std::ranges::any_of(also_sources, is_source);
  };
  for (int attempt = 1;; ++attempt) {
    const fs::path name =
        with_suffix(recording_name(listed.file), attempt > 1 ? fmt::format("-{}", attempt) : "");
    fs::path base = (folder_ / listed.subfolder / name).lexically_normal();
    // Some file systems ignore case.
    if (is_free(base) && taken_.insert(lower_case(utf8(base))).second) return base;
  }
}

}  // namespace facetier
