#include "commands/train/training_corpus.h"

#include "core/base/error.h"
#include "core/profile/profile_builder.h"
#include "core/timeline/tier_names.h"
#include "corpus/tracks.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

/// Tracks each recording once, however many label files name it.
std::map<fs::path, std::shared_ptr<const Track>> track_media(std::span<const LabelledClip> clips,
                                                             const fs::path& folder,
                                                             const Tracker& tracker,
                                                             const Progress& progress) {
  std::map<fs::path, const LabelledClip*> media;
  for (const LabelledClip& clip : clips) media[fs::canonical(clip.media)] = &clip;
  std::vector<Input> inputs;
  for (const auto& [file, clip] : media) {
    const fs::path beside = clip->labels.parent_path() / clip->labels.stem();
    // The path's fingerprint keeps recordings of one name apart.
    const fs::path kept =
        folder / "training" / with_suffix(file.stem(), "-" + fingerprint(utf8(file)).substr(0, 8));
    inputs.push_back({file, has_current_tracks({file, beside}, tracker) ? beside : kept});
  }
  std::vector<Tracked> tracked(inputs.size());
  run_jobs(input_sizes(inputs), progress, [&](const JobContext& job) {
    tracked[job.index] = track_input(inputs[job.index], tracker, job);
  });

  std::map<fs::path, std::shared_ptr<const Track>> tracks;
  for (size_t i = 0; i < inputs.size(); ++i) tracks[inputs[i].file] = tracked[i].track;
  return tracks;
}

LabelledClip labels_of(const LabelledClip& clip, const std::string& signer, bool takes_unnamed) {
  LabelledClip own = clip;
  own.tiers.clear();
  if (!takes_unnamed) own.frames.clear();
  for (const Tier& tier : clip.tiers) {
    if (tier.id.ends_with('@' + signer))
      own.tiers.push_back({tier.id.substr(0, tier.id.rfind('@')), tier.events});
    if (takes_unnamed) own.tiers.push_back(tier);
  }
  return own;
}

/// An entry for each signer of each clip, tracked and no more.
std::vector<CorpusEntry> track_corpus(std::span<const LabelledClip> clips,
                                      const CorpusOptions& options, const Analyser& analyser,
                                      const Progress& progress) {
  const auto tracks = track_media(clips, options.tracks_folder, analyser.tracker(), progress);

  std::vector<CorpusEntry> corpus;
  std::map<std::string, int> people;
  for (const LabelledClip& clip : clips) {
    const auto& track = tracks.at(fs::canonical(clip.media));
    const std::vector<Signer> signers = signers_of(track->info());
    const bool named = std::ranges::any_of(
        clip.tiers, [](const Tier& tier) { return is_numbered_signer(signer_in(tier.id)); });
    if (signers.size() > 1 && options.signer.empty() && !named) {
      throw FileError(clip.media, "shows {} signers; say whose the labels are with --signer",
                      signers.size());
    }
    for (const Signer& signer : signers) {
      const std::string place =
          utf8(options.signer_folders ? clip.media.parent_path() : clip.media);
      const std::string who = (clip.person.empty() ? place : clip.person) + '@' + signer.name;
      corpus.push_back({.clip = labels_of(clip, signer.name,
                                          signers.size() == 1 || signer.name == options.signer),
                        .person_number = people.try_emplace(who, people.size()).first->second,
                        .track = track,
                        .person = signer.person});
    }
  }

  return corpus;
}

/// Gives the entries of one person their profile and signals. What the lips' signals were made from
/// would take most of a corpus's memory, and is not kept.
void add_signals(std::span<CorpusEntry* const> entries, const Analyser& analyser) {
  for_each_index(entries.size(), [&](size_t i) {
    entries[i]->seen = analyser.observe(*entries[i]->track, entries[i]->person);
  });
  ProfileBuilder builder;
  for (CorpusEntry* entry : entries) {
    builder.add(entry->seen);
    entry->seen.lips.reset();
  }
  const SignerProfile profile = builder.build();
  for_each_index(entries.size(), [&](size_t i) {
    CorpusEntry& entry = *entries[i];
    entry.profile = profile;
    entry.signals = analyser.annotators().compute_signals(entry.recording(analyser.state_models()));
    entry.profile.lips.reset();
  });
}

}  // namespace

std::vector<CorpusEntry> load_corpus(const CorpusOptions& options, const Analyser& analyser,
                                     const Progress& progress) {
  std::vector<CorpusEntry> corpus = track_corpus(
      read_labelled_clips(options.labels, options.media_folder), options, analyser, progress);
  // A profile fits one kind of landmarks.
  std::map<std::pair<size_t, std::string_view>, size_t> numbers;
  std::vector<std::vector<CorpusEntry*>> groups;
  for (CorpusEntry& entry : corpus) {
    const size_t who = options.signer_folders ? entry.person_number : groups.size();
    const auto [number, is_new] =
        numbers.try_emplace({who, landmark_kind(entry.track->info().tracker)}, groups.size());
    if (is_new) groups.emplace_back();
    groups[number->second].push_back(&entry);
  }
  for_each_index(groups.size(), [&](size_t i) { add_signals(groups[i], analyser); });
  return corpus;
}

std::vector<CorpusEntry> observe_corpus(std::span<const LabelledClip> clips,
                                        const CorpusOptions& options, const Analyser& analyser,
                                        const Progress& progress) {
  std::vector<CorpusEntry> corpus = track_corpus(clips, options, analyser, progress);
  for_each_index(corpus.size(), [&](size_t i) {
    corpus[i].seen = analyser.observe(*corpus[i].track, corpus[i].person);
  });
  return corpus;
}

}  // namespace facetier
