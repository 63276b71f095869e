#include "corpus/inputs.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/files.h"
#include "corpus/file_finder.h"
#include "corpus/file_kinds.h"
#include "formats/openface/openface.h"
#include "formats/tables/recording_table.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

/// A recording with several signers is listed once for each.
void add_signers(Input& listed, const Input& again) {
  for (const auto& [place, id] : again.signer_ids) {
    if (listed.signer_ids.try_emplace(place, id).first->second == id &&
        (listed.signer_ids.size() == 1 || !listed.signer_ids.contains("")))
      continue;
    listed.fault = FileError(listed.file,
                             "is listed with two signers; give each their place, S1 or S2 from the "
                             "picture's left, in a column `position`")
                       .what();
  }
}

class Lister {
 public:
  Lister(const fs::path& except, bool only_eafs) : except_(except), only_eafs_(only_eafs) {}

  void add(Input input) {
    try {
      if (is_folder(input.file)) return add_folder(input);
      require_file(input.file);
      const auto [first, is_new] = known_.try_emplace(fs::canonical(input.file), all.files.size());
      if (!is_new) return add_signers(all.files[first->second], input);
    } catch (const FileError& error) {
      input.fault = error.what();
    }
    all.files.push_back(std::move(input));
  }

  void add_rows(const fs::path& table) {
    try {
      const fs::path folder = fs::absolute(table).lexically_normal().parent_path();
      for (const RecordingRow& row : read_recording_table(table)) {
        const fs::path found = finder_.find(row.file);
        Input input{found.empty() ? row.file : found};
        if (!row.signer.empty()) input.signer_ids[row.position] = row.signer;
        fs::path below = fs::absolute(input.file).lexically_normal().lexically_relative(folder);
        if (!is_folder(input.file)) below = below.parent_path();
        if (!below.empty() && *below.begin() != "..") input.subfolder = below;
        add(input);
      }
    } catch (const FileError& error) {
      all.files.push_back({.file = table, .fault = error.what()});
    }
  }

  Inputs all;

 private:
  void add_folder(const Input& folder) {
    all.folders.push_back(folder.file);
    // The files that are passed over, by cause.
    std::map<std::string, std::vector<fs::path>> others;
    bool any = false;
    for (const fs::path& file : files_in(folder.file, except_)) {
      if (const std::optional<std::string> cause = why_not(file)) {
        if (!cause->empty()) others[*cause].push_back(file);
        continue;
      }
      any = true;
      add({.file = file,
           .subfolder = folder.subfolder / file.lexically_relative(folder.file).parent_path(),
           .signer_ids = folder.signer_ids,
           .found_in_folder = true});
    }
    std::string said;
    for (const auto& [cause, files] : others) {
      const std::string more =
          files.size() > 1 ? fmt::format(" and {} more like it", files.size() - 1) : "";
      const std::string line = fmt::format("passed over {}{}: {}", utf8(files[0]), more, cause);
      if (any) all.passed_over.push_back(line);
      else said += "; " + line;
    }
    if (any) return;
    if (!only_eafs_) throw FileError(folder.file, "holds no video and no OpenFace table{}", said);
    throw FileError(folder.file,
                    "holds no EAF; run facetier annotate \"{}\", and name its output folder here",
                    utf8(folder.file));
  }

  /// None for an input, and empty for a file that nobody would take for one.
  [[nodiscard]] std::optional<std::string> why_not(const fs::path& file) const {
    if (is_eaf(file)) return std::nullopt;
    if (!only_eafs_ && has_video_ending(file))
      return is_own_video(file) ? std::optional<std::string>("") : std::nullopt;
    if (std::error_code ignored; !fs::exists(file, ignored)) return "its link leads nowhere";
    if (only_eafs_ || is_companion(file)) return "";
    if (is_picture(file)) return "single pictures are not a video; join them into one first";
    if (is_table(file)) return why_not_openface(file);
    return "its ending is not that of a video, an EAF or a table; name it to have it tried";
  }

  const fs::path& except_;
  bool only_eafs_;
  FileFinder finder_;
  std::map<fs::path, size_t> known_;
};

}  // namespace

bool lists_recordings(const fs::path& file) {
  return is_table(file) && !is_openface_table(file) && is_recording_table(file);
}

Inputs list_inputs(std::span<const fs::path> named, const fs::path& except, bool only_eafs) {
  Lister lister(except, only_eafs);
  for (const fs::path& path : named) {
    if (!only_eafs && lists_recordings(path)) lister.add_rows(path);
    else lister.add({path});
  }
  return std::move(lister.all);
}

}  // namespace facetier
