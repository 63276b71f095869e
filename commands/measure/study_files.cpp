#include "commands/measure/study_files.h"

#include <functional>

#include "core/base/error.h"
#include "core/base/text.h"
#include "corpus/inputs.h"
#include "corpus/output_set.h"
#include "formats/eaf/eaf_header.h"
#include "formats/eaf/eaf_reader.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view kSignalsEnding = ".signals.csv";

fs::path without_ending(fs::path file) { return file.replace_extension(); }

bool is_there(const fs::path& file) {
  std::error_code ignored;
  return fs::exists(file, ignored);
}

std::string source_name(const fs::path& file) { return valid_utf8(utf8(fs::canonical(file))); }

/// The outputs in a folder of annotate's, by what they were made from.
class OutputIndex {
 public:
  explicit OutputIndex(const fs::path& folder) {
    if (std::error_code ignored; !fs::is_directory(folder, ignored)) return;
    for (const fs::path& file : files_in(folder)) {
      if (!utf8(file).ends_with(kSignalsEnding)) continue;
      const fs::path base = without_ending(without_ending(file));
      const Source source = OutputSet(base).source();
      by_source_.emplace(source.path, base);
      if (!is_there(utf8_path(source.path))) orphans_.emplace(base.filename(), base);
    }
  }

  /// The outputs' path without their endings; empty if there are none.
  [[nodiscard]] fs::path base_for(const fs::path& eaf) const {
    if (by_source_.empty()) return {};
    if (const auto own = by_source_.find(source_name(eaf)); own != by_source_.end())
      return own->second;
    const xml::Document document = load_eaf(eaf, kWithoutAnnotations);
    const bool annotated = !EafHeader(document).property("facetier.version").empty();
    for (const MediaLink& media : read_media(document)) {
      const std::optional<fs::path> video = media.link.find(eaf);
      // The signals of a video on its own are not in the time of an EAF that starts later in it.
      if (!video || (media.time_origin != 0 && !annotated)) continue;
      if (const auto shared = by_source_.find(source_name(*video)); shared != by_source_.end())
        return shared->second;
    }
    // After a corpus was moved, only the name is left to go by.
    return annotated && orphans_.count(eaf.stem()) == 1 ? orphans_.find(eaf.stem())->second : "";
  }

 private:
  std::map<std::string, fs::path> by_source_;
  std::multimap<fs::path, fs::path> orphans_;
};

void drop_copies(std::vector<StudyFile>& files, std::vector<std::string>& warnings) {
  std::map<fs::path, const StudyFile*> by_path;
  for (const StudyFile& file : files) by_path[fs::canonical(file.eaf)] = &file;
  std::set<fs::path> dropped;
  for (const StudyFile& copy : files) {
    const auto original = by_path.find(copy.source);
    if (original == by_path.end() || original->second == &copy) continue;
    const bool changed = fs::last_write_time(original->first) > fs::last_write_time(copy.eaf);
    dropped.insert(changed ? copy.eaf : original->second->eaf);
  }
  if (dropped.empty()) return;
  warnings.push_back(fmt::format(
      "{} EAF(s) are there both as the original and as annotate's copy; the older of each pair, "
      "such as {}, was left out",
      dropped.size(), utf8(*dropped.begin())));
  std::erase_if(files, [&](const StudyFile& file) { return dropped.contains(file.eaf); });
}

}  // namespace

std::vector<StudyFile> list_study_files(std::span<const fs::path> named,
                                        std::vector<std::string>& errors) {
  std::vector<StudyFile> files;
  std::set<fs::path> listed;
  std::map<std::string, int> uses;
  const auto add = [&](const fs::path& eaf, const fs::path& name) {
    try {
      require_file(eaf);
      if (!is_eaf(eaf))
        throw FileError(eaf, "is not an EAF; name the EAF or the folder that annotate wrote");
      if (!listed.insert(fs::canonical(eaf)).second) return;
      files.push_back({eaf, valid_utf8(utf8(without_ending(name)))});
      ++uses[files.back().name];
    } catch (const FileError& error) {
      errors.emplace_back(error.what());
    }
  };
  for (const fs::path& path : named) {
    if (std::error_code ignored; !fs::is_directory(path, ignored)) {
      add(path, path.filename());
      continue;
    }
    std::vector<fs::path> found = files_in(path);
    std::erase_if(found, std::not_fn(is_eaf));
    for (const fs::path& eaf : found) add(eaf, eaf.lexically_relative(path));
    if (found.empty()) {
      errors.push_back(fmt::format(
          "{0}: holds no EAF; run facetier annotate \"{0}\", and name its output folder here",
          utf8(path)));
    }
  }
  if (uses.size() < files.size()) {
    for (StudyFile& file : files)
      file.name = valid_utf8(utf8(without_ending(file.eaf.lexically_normal())));
  }
  return files;
}

void find_signals(std::vector<StudyFile>& files, std::span<const fs::path> named,
                  std::span<const fs::path> usual, std::vector<std::string>& warnings) {
  const std::span<const fs::path> folders = named.empty() ? usual : named;
  std::map<fs::path, OutputIndex> indexes;
  const auto find_base = [&](const fs::path& eaf) {
    for (const fs::path& base :
         {named.empty() ? OutputSet(without_ending(eaf)).tables() : fs::path(),
          without_ending(eaf)}) {
      if (!base.empty() && is_there(with_suffix(base, kSignalsEnding))) return base;
    }
    std::vector<fs::path> places(folders.begin(), folders.end());
    places.push_back(eaf.parent_path() / kDefaultOutput);
    for (const fs::path& place : places) {
      fs::path base = indexes.try_emplace(place, place).first->second.base_for(eaf);
      if (!base.empty()) return base;
    }
    return fs::path();
  };
  for (StudyFile& file : files) {
    try {
      const fs::path base = find_base(file.eaf);
      if (base.empty()) continue;
      file.signals = with_suffix(base, kSignalsEnding);
      file.source = utf8_path(OutputSet(base).source().path);
    } catch (const FileError&) {
      // Reading its tiers will say what is wrong with it.
      file.signals.clear();
    }
  }
  drop_copies(files, warnings);
}

}  // namespace facetier
