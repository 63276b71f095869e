#include "app/training/training_corpus.h"

#include <tbb/parallel_for_each.h>

#include "app/run/tracks.h"
#include "core/base/error.h"
#include "core/profile/profile_builder.h"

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

}  // namespace

std::vector<CorpusEntry> load_corpus(const CorpusOptions& options, const Analyser& analyser,
                                     const Progress& progress) {
  return load_corpus(read_labelled_clips(options.labels, options.media_folder), options, analyser,
                     progress);
}

std::vector<CorpusEntry> load_corpus(std::span<const LabelledClip> clips,
                                     const CorpusOptions& options, const Analyser& analyser,
                                     const Progress& progress) {
  const auto tracks = track_media(clips, options.tracks_folder, analyser.tracker(), progress);

  std::vector<CorpusEntry> corpus;
  std::map<std::string, int> people;
  for (const LabelledClip& clip : clips) {
    const auto& track = tracks.at(fs::canonical(clip.media));
    const std::vector<Signer> signers = signers_of(track->info());
    const bool named = std::ranges::any_of(clip.tiers, [](const Tier& tier) {
      return tier.id.ends_with("@S1") || tier.id.ends_with("@S2");
    });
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

  tbb::parallel_for_each(corpus, [&](CorpusEntry& entry) {
    entry.seen = analyser.observe(*entry.track, entry.person);
  });
  std::map<int, std::vector<CorpusEntry*>> sharing;
  for (CorpusEntry& entry : corpus) {
    sharing[options.signer_folders ? entry.person_number : static_cast<int>(sharing.size())]
        .push_back(&entry);
  }
  tbb::parallel_for_each(sharing, [&](const auto& group) {
    ProfileBuilder builder;
    for (const CorpusEntry* entry : group.second) builder.add(entry->seen);
    const SignerProfile profile = builder.build();
    for (CorpusEntry* entry : group.second) {
      entry->profile = profile;
      entry->signals =
          analyser.annotators().compute_signals(entry->recording(analyser.state_models()));
    }
  });
  return corpus;
}

}  // namespace facetier
