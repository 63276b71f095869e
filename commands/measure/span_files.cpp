#include "commands/measure/span_files.h"

#include <algorithm>
#include <functional>

#include "core/base/error.h"
#include "core/base/text.h"
#include "corpus/file_kinds.h"
#include "formats/tables/span_table.h"
#include "formats/textgrid/textgrid_reader.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

bool is_textgrid(const fs::path& file) { return lower_case(utf8(file.extension())) == ".textgrid"; }

/// A recording's path from each of its folders on, the longest first: "a/b/c", "b/c", "c".
std::vector<std::string> tails(std::string path) {
  std::ranges::replace(path = folded(path), '\\', '/');
  fs::path file = utf8_path(path).lexically_normal();
  if (is_table(file) || is_eaf(file) || has_video_ending(file) || is_textgrid(file) ||
      file.extension() == ".txt")
    file.replace_filename(recording_name(file));
  if (file.extension() == ".events") file.replace_extension();
  std::vector<std::string> found{utf8(file)};
  while (found.back().find('/') != std::string::npos)
    found.push_back(found.back().substr(found.back().find('/') + 1));
  return found;
}

/// Whether a path starts from a place that need not be the corpus's here.
bool is_rooted(const std::string& path) {
  return path.find_first_of("/\\") == 0 || path.starts_with("..") ||
         path.find(':') != std::string::npos;
}

class Matcher {
 public:
  explicit Matcher(std::span<const Bundle> files) : files_(files) {
    for (size_t i = 0; i < files.size(); ++i) {
      for (const fs::path& path :
           {fs::absolute(files[i].file),
            utf8_path(files[i].last_run ? files[i].last_run->source.path : "")}) {
        for (const std::string& tail : tails(valid_utf8(utf8(path)))) by_tail_[tail].insert(i);
      }
    }
  }

  struct Match {
    size_t file = 0;
    /// Of the path that they share.
    size_t length = 0;
  };

  /// All folders of a relative path must fit, or signer1/story would pass for signer2/story.
  [[nodiscard]] std::optional<Match> find(const std::string& clip, const fs::path& source) const {
    for (const std::string& tail : tails(clip)) {
      const auto found = by_tail_.find(tail);
      if (found == by_tail_.end() && is_rooted(clip)) continue;
      if (found == by_tail_.end()) break;
      if (found->second.size() > 1) {
        throw FileError(source, "'{}' may be {} or {}; name the folder too, in a column 'clip'",
                        clip, files_[*found->second.begin()].name,
                        files_[*found->second.rbegin()].name);
      }
      return Match{*found->second.begin(), tail.size()};
    }
    return std::nullopt;
  }

 private:
  std::span<const Bundle> files_;
  std::map<std::string, std::set<size_t>> by_tail_;
};

/// By clip, which is empty if the file names none.
std::map<std::string, std::vector<TierRef>> read_clips(const fs::path& file,
                                                       const std::string& unnamed_tier) {
  constexpr auto kOrigin = TierRef::Origin::kTable;
  std::map<std::string, std::vector<TierRef>> clips;
  if (is_textgrid(file)) {
    for (Tier& tier : read_textgrid(file)) clips[""].emplace_back(std::move(tier), "", kOrigin);
    return clips;
  }
  for (auto& [key, events] : read_span_table(file, unnamed_tier))
    clips[key.clip].emplace_back(Tier{key.tier, std::move(events)}, key.participant, kOrigin);
  return clips;
}

std::vector<fs::path> list_span_files(std::span<const fs::path> named) {
  std::set<fs::path> found;
  for (const fs::path& path : named) {
    std::vector<fs::path> files{path};
    if (std::error_code ignored; fs::is_directory(path, ignored))
      std::erase_if(files = files_in(path), std::not_fn(is_textgrid));
    if (files.empty()) throw FileError(path, "holds no TextGrid; name tables one by one");
    for (const fs::path& file : files) found.insert(file.lexically_normal());
  }
  return {found.begin(), found.end()};
}

}  // namespace

std::vector<std::vector<TierRef>> read_span_files(std::span<const fs::path> named,
                                                  std::span<const Bundle> files,
                                                  const std::string& unnamed_tier,
                                                  std::vector<std::string>& warnings) {
  std::vector<std::vector<TierRef>> tiers(files.size());
  if (named.empty()) return tiers;
  const std::vector<fs::path> sources = list_span_files(named);
  const Matcher matcher(files);
  struct Candidate {
    Matcher::Match match;
    std::string clip;
    std::vector<TierRef> tiers;
  };
  std::vector<Candidate> candidates;
  std::vector<size_t> best(files.size());
  std::vector<std::string> unmatched;
  for (const fs::path& source : sources) {
    for (auto& [clip, own] : read_clips(source, unnamed_tier)) {
      const std::string name = clip.empty() ? valid_utf8(utf8(fs::absolute(source))) : clip;
      const auto match = clip.empty() && sources.size() == 1 && files.size() == 1
                             ? Matcher::Match{}
                             : matcher.find(name, source);
      if (!match) {
        unmatched.push_back(name);
        continue;
      }
      if (is_rooted(name)) best[match->file] = std::max(best[match->file], match->length);
      candidates.push_back({*match, name, std::move(own)});
    }
  }
  for (Candidate& one : candidates) {
    // Of /a/story and /b/story, a recording in b takes only the second.
    if (is_rooted(one.clip) && one.match.length < best[one.match.file])
      unmatched.push_back(one.clip);
    else std::ranges::move(one.tiers, std::back_inserter(tiers[one.match.file]));
  }
  if (unmatched.empty()) return tiers;
  if (candidates.empty()) {
    throw FileError(sources[0],
                    "its spans are for '{}', and the recordings have names such as '{}'; give a "
                    "table a column 'clip' with those, or name the file as its recording",
                    unmatched[0], files[0].name);
  }
  warnings.push_back(fmt::format("{} clip(s) with spans are not among the inputs, such as {}",
                                 unmatched.size(), unmatched[0]));
  return tiers;
}

}  // namespace facetier
