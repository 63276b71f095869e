#include "commands/train/word_labels.h"

#include <fmt/ranges.h>

#include <set>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/timeline/tier_names.h"
#include "mouthing/mouthing_model.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

constexpr size_t kMostWords = 200;
constexpr std::string_view kEveryTier = "all";

bool lies_in(const fs::path& file, const fs::path& folder) {
  std::error_code ignored;
  for (fs::path above = fs::absolute(file); above.has_relative_path();) {
    above = above.parent_path();
    if (fs::equivalent(above, folder, ignored)) return true;
  }
  return false;
}

/// The names to take tiers by; none for all.
std::vector<std::string> checked_names(std::vector<std::string> names,
                                       std::span<const LabelledClip> clips) {
  std::set<std::string> ids;
  for (const LabelledClip& clip : clips) {
    for (const Tier& tier : clip.tiers) ids.insert(tier.id);
  }
  const std::vector<std::string> present(ids.begin(), ids.end());
  const auto is_present = [&](const std::string& name) {
    return std::ranges::any_of(present, [&](const std::string& id) { return is_called(id, name); });
  };
  if (present.empty()) throw UsageError("the labels have no spans");
  if (names.empty()) {
    if (present.size() == 1) return {};
    if (is_present(names.emplace_back(kMouthingTier))) return names;
    throw UsageError("choose the tier of words with --tier, or all of them with --tier all{}",
                     suggestion("", present));
  }
  for (const std::string& name : names) {
    if (is_present(name)) continue;
    if (name == kEveryTier) return {};
    throw UsageError("the labels have no tier '{}'{}", name, suggestion(name, present));
  }
  return names;
}

}  // namespace

bool is_word(std::string_view label) { return !label.empty() && !is_unseen(label); }

std::vector<LabelledClip> clips_with_words(std::vector<LabelledClip> clips,
                                           std::vector<std::string> tiers, const fs::path& folder) {
  if (!folder.empty()) {
    std::erase_if(clips, [&](const LabelledClip& clip) {
      return !lies_in(clip.media, folder) &&
             !lies_in(clip.media, clip.labels.parent_path() / folder);
    });
    if (clips.empty()) throw UsageError("none of the labelled videos lies in {}", utf8(folder));
  }
  tiers = checked_names(std::move(tiers), clips);
  for (LabelledClip& clip : clips) {
    std::erase_if(clip.tiers, [&](const Tier& tier) {
      const auto calls = [&](const std::string& name) { return is_called(tier.id, name); };
      return tier.events.empty() || !(tiers.empty() || std::ranges::any_of(tiers, calls));
    });
    for (Tier& tier : clip.tiers) {
      for (Event& event : tier.events) event.value = valid_utf8(trimmed(event.value));
    }
  }
  std::erase_if(clips, [](const LabelledClip& clip) { return clip.tiers.empty(); });
  return clips;
}

std::vector<std::string> vocabulary_of(const WordCounts& counts, const fs::path& labels,
                                       std::string_view which) {
  std::vector<std::string> words;
  std::vector<std::pair<std::string, size_t>> commonest(counts.begin(), counts.end());
  for (const auto& [word, count] : counts) {
    if (count >= kLeastExamples) words.push_back(word);
  }
  if (words.size() > kMostWords)
    throw FileError(labels, "has {} words to learn, and the limit is {}", words.size(), kMostWords);
  if (words.size() >= 2) return words;

  std::ranges::stable_sort(commonest, std::greater{}, &decltype(commonest)::value_type::second);
  std::vector<std::string> shown;
  for (const auto& [word, count] : std::span(commonest).first(std::min<size_t>(counts.size(), 5)))
    shown.push_back(fmt::format("{} of '{}'", count, word));
  throw FileError(labels, "too few examples: two words need at least {} each{}, and there are {}",
                  kLeastExamples, which,
                  shown.empty() ? "none" : fmt::to_string(fmt::join(shown, ", ")));
}

}  // namespace facetier
