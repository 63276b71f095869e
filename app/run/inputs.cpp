#include "app/run/inputs.h"

#include <algorithm>
#include <array>
#include <set>

#include "app/run/output_set.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "formats/openface/openface.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

constexpr std::array kVideoEndings{".3gp", ".asf", ".avi", ".dv",  ".flv",  ".m2ts", ".m2v", ".m4v",
                                   ".mkv", ".mod", ".mov", ".mp4", ".mpeg", ".mpg",  ".mts", ".mxf",
                                   ".ogv", ".qt",  ".ts",  ".vob", ".webm", ".wmv"};
/// Videos that facetier draws on are never analysed.
constexpr std::array kOwnEndings{".overlay.mp4", ".amplified.mp4", ".review.mp4"};

bool ends_in(const fs::path& file, const auto& endings) {
  const std::string name = lower_case(utf8(file.filename()));
  return std::ranges::any_of(endings, [&](const char* ending) { return name.ends_with(ending); });
}

std::vector<fs::path> recordings_in(const fs::path& folder) {
  std::vector<fs::path> found;
  for (auto entry = fs::recursive_directory_iterator(folder); entry != fs::end(entry); ++entry) {
    const fs::path& file = entry->path();
    if (utf8(file.filename()).starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (!entry->is_directory() && !ends_in(file, kOwnEndings) &&
               (ends_in(file, kVideoEndings) || (is_table(file) && is_openface_table(file)))) {
      found.push_back(file);
    }
  }
  std::ranges::sort(found);
  return found;
}

/// Gives each input a name in the output that no other recording has.
class Namer {
 public:
  explicit Namer(fs::path folder) : folder_(std::move(folder)) {}

  fs::path base_for(const fs::path& file, const fs::path& subfolder) {
    const fs::path stem = ends_in(file, std::array{".gz"}) ? file.stem().stem() : file.stem();
    for (int attempt = 1;; ++attempt) {
      const fs::path base =
          (folder_ / subfolder / with_suffix(stem, attempt > 1 ? fmt::format("-{}", attempt) : ""))
              .lexically_normal();
      // Some file systems ignore case.
      if (!belongs_to_another(base, file) && taken_.insert(lower_case(utf8(base))).second)
        return base;
    }
  }

 private:
  static bool belongs_to_another(const fs::path& base, const fs::path& file) {
    const Source earlier = OutputSet(base).source();
    return !earlier.path.empty() && earlier.path != valid_utf8(utf8(fs::canonical(file))) &&
           earlier.fingerprint != fingerprint_file(file);
  }

  fs::path folder_;
  std::set<std::string> taken_;
};

}  // namespace

bool is_table(const fs::path& file) { return ends_in(file, std::array{".csv", ".csv.gz", ".tsv"}); }

std::vector<Input> find_inputs(std::span<const fs::path> named, const fs::path& output_folder) {
  std::vector<Input> inputs;
  Namer namer(output_folder);
  std::set<fs::path> listed;
  const auto add = [&](const fs::path& file, const fs::path& subfolder) {
    try {
      require_file(file);
      if (listed.insert(fs::canonical(file)).second)
        inputs.push_back({file, namer.base_for(file, subfolder)});
    } catch (const FileError& error) {
      inputs.push_back({.file = file, .fault = error.what()});
    }
  };
  for (const fs::path& path : named) {
    if (std::error_code ignored; !fs::is_directory(path, ignored)) {
      add(path, {});
      continue;
    }
    try {
      const std::vector<fs::path> files = recordings_in(path);
      if (files.empty())
        inputs.push_back(
            {.file = path, .fault = utf8(path) + ": holds no video and no OpenFace table"});
      for (const fs::path& file : files) add(file, file.lexically_relative(path).parent_path());
    } catch (const fs::filesystem_error& error) {
      inputs.push_back({.file = path,
                        .fault = fmt::format("{}: cannot be searched ({})", utf8(path),
                                             error.code().message())});
    }
  }
  return inputs;
}

}  // namespace facetier
