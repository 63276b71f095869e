#include "corpus/file_kinds.h"

#include <algorithm>
#include <array>
#include <deque>
#include <set>

#include "core/base/text.h"
#include "core/media/video_reader.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

bool ends_in(const fs::path& file, std::initializer_list<std::string_view> endings) {
  const std::string name = lower_case(utf8(file.filename()));
  return std::ranges::any_of(endings, [&](auto ending) { return name.ends_with(ending); });
}

}  // namespace

bool is_table(const fs::path& file) { return ends_in(file, {".csv", ".csv.gz", ".tsv"}); }
bool is_tracks(const fs::path& file) { return ends_in(file, {".tracks"}); }
bool has_pictures(const fs::path& file) { return !is_table(file) && !is_tracks(file); }
bool is_eaf(const fs::path& file) { return ends_in(file, {".eaf"}); }
bool is_picture(const fs::path& file) { return ends_in(file, {".jpg", ".jpeg", ".png"}); }

bool has_video_ending(const fs::path& file) {
  return ends_in(file, {".3gp", ".asf", ".avi", ".dv",  ".f4v", ".flv", ".m2t",  ".m2ts",
                        ".m2v", ".m4v", ".mkv", ".mod", ".mov", ".mp4", ".mpeg", ".mpg",
                        ".mts", ".mxf", ".ogv", ".qt",  ".ts",  ".vob", ".webm", ".wmv"});
}

bool is_companion(const fs::path& file) {
  return ends_in(
      file, {".001", ".bak",  ".cmdi", ".db",       ".docx", ".ecv",  ".etf",   ".html", ".imdi",
             ".ini", ".json", ".md",   ".mp3",      ".pdf",  ".pfsx", ".srt",   ".svg",  ".txt",
             ".vtt", ".toml", ".wav",  ".textgrid", ".xlsx", ".xml",  ".tracks"});
}

bool is_own_video(const fs::path& file) {
  try {
    return ends_in(file, {".overlay.mp4", ".amplified.mp4", ".review.mp4"}) ||
           (has_pictures(file) && has_own_mark(file));
  } catch (const FileError&) {
    // Tracking will say what is wrong with it.
    return false;
  }
}

fs::path recording_name(const fs::path& file) {
  return ends_in(file, {".gz"}) ? file.stem().stem() : file.stem();
}

std::string shown_path(const fs::path& file) {
  const bool below = file.is_absolute() && lies_in(file, fs::current_path());
  return valid_utf8(
      utf8((below ? file.lexically_relative(fs::current_path()) : file).lexically_normal()));
}

std::vector<fs::path> files_in(const fs::path& folder, const fs::path& except) {
  std::vector<fs::path> found;
  std::set<fs::path> entered;
  // Links wait at the back, so a folder that is also linked keeps its own name.
  for (std::deque<fs::path> waiting{folder}; !waiting.empty();) {
    const fs::path current = waiting.front();
    waiting.pop_front();
    try {
      const fs::path real = fs::canonical(current);
      const bool leads_up = !entered.empty() && lies_in(fs::canonical(folder), real);
      if (leads_up || !entered.insert(real).second) continue;
      for (const fs::directory_entry& entry : fs::directory_iterator(current)) {
        const fs::path& file = entry.path();
        if (utf8(file.filename()).starts_with('.') || file.filename() == kDefaultOutput) continue;
        if (std::error_code ignored; !entry.is_directory(ignored)) found.push_back(file);
        else if (!fs::equivalent(file, except, ignored))
          waiting.insert(entry.is_symlink() ? waiting.end() : waiting.begin(), file);
      }
    } catch (const fs::filesystem_error& error) {
      throw FileError(current, "cannot be searched ({})", error.code().message());
    }
  }
  std::ranges::sort(found);
  return found;
}

bool lies_in(const fs::path& file, const fs::path& folder) {
  return std::ranges::mismatch(folder, file).in1 == folder.end();
}

}  // namespace facetier
