#include "mouthing/word_corpus.h"

#include <fmt/ranges.h>

#include "core/base/jobs.h"
#include "core/profile/lip_evidence.h"
#include "core/timeline/spans.h"
#include "mouthing/clear_spans.h"
#include "mouthing/clip_reader.h"
#include "mouthing/footage.h"

namespace facetier {
namespace {

constexpr size_t kMostExamples = 2000;
// A second of the examples takes 260 kB, and one of what lies around them 75 kB.
constexpr Milliseconds kLongestExamples = 600'000;
constexpr Milliseconds kLongestContext = 1'000'000;
constexpr Milliseconds kLongestStretch = 4000;
/// Even a small corpus is cut into about this many stretches, so that some can be left out.
constexpr size_t kLeastStretches = 10;

/// One recording's labels, sorted into what is learnt from and what is passed over.
struct Labels {
  std::vector<Event> readable;
  std::vector<WordSpan> examples;
  std::vector<TimeSpan> passed_over;
};

Labels sort_labels(const WordSource& source, size_t& unreadable) {
  std::vector<Event> events = source.words;
  const auto times = [](const Event& event) { return std::pair(event.span.start, event.span.end); };
  std::ranges::stable_sort(events, {}, times);
  // A repeated example would be scored against its own copy.
  events.erase(std::ranges::unique(events, {}, times).begin(), events.end());

  Labels labels;
  const ClearSpans clear(source.seen);
  for (const Event& event : events) {
    const auto part = is_word(event) ? clear.readable(event.span) : std::nullopt;
    if (part) labels.readable.push_back({*part, event.value});
    else labels.passed_over.push_back(event.span);
    unreadable += !part && is_word(event) ? 1 : 0;
  }
  return labels;
}

/// The most examples of one word that keep the total within the limit.
size_t most_of_a_word(const WordCounts& counts, std::span<const std::string> words, size_t limit) {
  for (size_t most = kMostExamples;; --most) {
    size_t total = 0;
    for (const std::string& word : words) total += std::min(counts.at(word), most);
    if (total <= limit || most == kLeastExamples) return most;
  }
}

/// Picks evenly among each word's examples. Words that are too rare stay in as part of the rest.
size_t pick_examples(std::span<Labels> all, const WordCounts& counts,
                     std::span<const std::string> words, size_t most) {
  WordCounts met;
  size_t picked = 0;
  for (Labels& labels : all) {
    for (const Event& event : labels.readable) {
      const auto word = std::ranges::lower_bound(words, event.value);
      if (word == words.end() || *word != event.value) continue;
      const size_t count = counts.at(event.value);
      if (met[event.value]++ * std::min(most, count) % count < most)
        labels.examples.push_back({event.span, static_cast<int>(word - words.begin())});
      else labels.passed_over.push_back(event.span);
    }
    picked += labels.examples.size();
  }
  return picked;
}

/// Of how many stretches one is kept with all that lies around its examples.
size_t stretches_per_whole_one(std::span<const WordSource> sources,
                               std::span<const Labels> labels) {
  Milliseconds total = 0;
  for (size_t i = 0; i < sources.size(); ++i) {
    Milliseconds around = 0;
    for (const WordSpan& example : labels[i].examples)
      around += with_context(example.span).duration();
    total += std::min(around, sources[i].seen.timeline.duration());
  }
  return 1 + total / kLongestContext;
}

std::vector<WordStretch> read_stretches(const WordSource& source, const Labels& labels,
                                        size_t most_together,
                                        const std::function<bool(size_t)>& is_whole,
                                        Methods methods, const LipModel* lips,
                                        const Footage& footage) {
  std::vector<std::vector<WordSpan>> groups;
  std::vector<TimeSpan> hulls;
  for (const WordSpan& example : labels.examples) {
    if (groups.empty() || groups.back().size() == most_together ||
        example.span.end - hulls.back().start > kLongestStretch) {
      groups.emplace_back();
      hulls.push_back(example.span);
    }
    groups.back().push_back(example);
    hulls.back().end = std::max(hulls.back().end, example.span.end);
  }
  std::vector<TimeSpan> windows(hulls.size());
  std::ranges::transform(hulls, windows.begin(), with_context);

  const ClipReader clips{source.track, source.person, source.seen, footage, methods, lips};
  const ClearSpans clear(source.seen);
  const std::vector<TimeSpan> passed_over = united(labels.passed_over);
  std::vector<std::optional<WordStretch>> read(windows.size());
  clips.for_each(windows, [&](size_t i, MouthClip clip) {
    if (!is_whole(i)) {
      std::vector<TimeSpan> spans(groups[i].size());
      std::ranges::transform(groups[i], spans.begin(), &WordSpan::span);
      clip.keep_only(spans);
      read[i].emplace(WordStretch{std::move(clip), source.person_number, std::move(groups[i])});
      return;
    }
    TimeSpan own = windows[i];
    if (i > 0) own.start = std::max(own.start, (hulls[i - 1].end + hulls[i].start) / 2);
    if (i + 1 < hulls.size()) own.end = std::min(own.end, (hulls[i].end + hulls[i + 1].start) / 2);
    read[i].emplace(WordStretch{std::move(clip), source.person_number, std::move(groups[i]),
                                parts_outside(clear.within(own), passed_over)});
  });
  std::vector<WordStretch> stretches;
  for (std::optional<WordStretch>& stretch : read) {
    if (stretch) stretches.push_back(*std::move(stretch));
  }
  return stretches;
}

std::shared_ptr<const LipModel> pooled_lips(std::span<const WordSource> sources) {
  LipEvidence evidence;
  for (const WordSource& source : sources) evidence.add(*source.seen.lips);
  LipModel lips = *evidence.fit();
  lips.shape.pca.keep(kAamShapeModes);
  if (lips.appearance) lips.appearance->pca.keep(kAamAppearanceModes);
  return std::make_shared<const LipModel>(std::move(lips));
}

}  // namespace

WordCorpus WordCorpus::gather(std::span<const WordSource> sources, Methods methods, bool mirrored,
                              const Progress& progress) {
  std::vector<Labels> labels;
  WordCounts counts;
  size_t unreadable = 0;
  Series durations;
  for (const WordSource& source : sources) {
    for (const Event& event : labels.emplace_back(sort_labels(source, unreadable)).readable) {
      ++counts[event.value];
      durations.push_back(static_cast<float>(event.span.duration()));
    }
  }
  const std::string readable =
      fmt::format("the mouth is seen and the span lasts at most {} ms", kLongestWord);
  WordCorpus corpus{vocabulary_of(counts, sources[0].labels_file, " in which " + readable)};
  const size_t most = most_of_a_word(
      counts, corpus.words,
      static_cast<size_t>(std::min<float>(kMostExamples, kLongestExamples / mean(durations))));
  const size_t picked = pick_examples(labels, counts, corpus.words, most);

  std::vector<std::string> rare;
  for (const auto& [word, count] : counts) {
    if (count < kLeastExamples) rare.push_back(word);
  }
  if (!rare.empty()) {
    corpus.notes.push_back(fmt::format("not learnt, with fewer than {} examples: {}",
                                       kLeastExamples, fmt::join(rare, ", ")));
  }
  if (unreadable > 0)
    corpus.notes.push_back(
        fmt::format("{} spans were not used, only those in which {}", unreadable, readable));
  if (most < kMostExamples)
    corpus.notes.push_back(fmt::format("at most {} examples of a word were used", most));

  if (methods[kAam]) corpus.lips = pooled_lips(sources);
  const size_t sparseness = stretches_per_whole_one(sources, labels);
  std::vector<std::vector<WordStretch>> read(sources.size());
  run_jobs(std::vector(sources.size(), 1.0), progress, [&](const JobContext& job) {
    const WordSource& source = sources[job.index];
    read[job.index] = read_stretches(
        source, labels[job.index], std::max<size_t>(picked / kLeastStretches, 1),
        [&](size_t stretch) { return (job.index + stretch) % sparseness == 0; }, methods,
        corpus.lips.get(), VideoFootage(source.video, mirrored, job.threads, job.progress));
  });
  for (auto& stretches : read) std::ranges::move(stretches, back_inserter(corpus.stretches));
  return corpus;
}

}  // namespace facetier
