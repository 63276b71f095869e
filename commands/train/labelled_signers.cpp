#include "commands/train/labelled_signers.h"

#include "core/base/text.h"
#include "corpus/owners.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

using Origin = TierRef::Origin;

/// Leaves a clip the cameras that show the owners of these tiers.
void keep_labelled_cameras(LabelledClip& clip, std::span<const std::string> names) {
  const Bundle all = clip.bundle;
  std::erase_if(clip.bundle.cameras, [&](const Camera& camera) {
    return std::ranges::all_of(names, [&](const std::string& name) {
      return tiers_for(camera, all, find_tiers(clip.tiers, name)).empty();
    });
  });
}

Labels labels_from(const TierRefs& own, const LabelledClip& clip, Milliseconds origin) {
  constexpr Milliseconds kWholeRecording = Milliseconds{1} << 40;
  TierRefs spans;
  TierRefs frames;
  for (const TierRef* tier : own)
    (tier->origin == Origin::kFrames ? frames : spans).push_back(tier);
  Labels labels{events_of(spans, origin), {kWholeRecording, 0}, events_of(frames)};
  if (spans.empty()) return labels;
  if (spans[0]->origin == Origin::kTable) labels.extent = {0, kWholeRecording};
  // Work often stops part of the way through a recording, and what lies beyond is not neutral.
  for (const TierRef& tier : clip.tiers) {
    if (tier.origin != Origin::kPerson && std::ranges::count(spans, &tier) == 0) continue;
    for (const Event& event : tier.events) {
      labels.extent = {std::min(labels.extent.start, event.span.start + origin),
                       std::max(labels.extent.end, event.span.end + origin)};
    }
  }
  return labels;
}

/// Each with who it is: a name, or else where the recording lies.
std::vector<std::pair<std::string, LabelledSigner>> signers_of(LabelledClip& clip,
                                                               std::span<const Tracked> tracks,
                                                               std::span<const std::string> names,
                                                               LabelledCorpus& corpus) {
  Bundle& bundle = clip.bundle;
  const std::vector<Signer> signers = find_signers(bundle, tracks);
  // --signer is for the videos that show several.
  if (signers.size() == 1 && bundle.linked.size() == 1 && is_numbered_signer(bundle.signer))
    bundle.signer.clear();
  const Owners owners(bundle, clip.tiers, places_of(signers), bundle.has_all_cameras());
  std::map<std::string, LabelledSigner> by_place;
  std::map<std::string, std::string> people;
  for (const std::string& name : names) {
    for (const auto& [place, own] :
         owners.share_out(find_tiers(clip.tiers, name), corpus.warnings)) {
      const Signer& signer = *std::ranges::find(signers, place, &Signer::place);
      by_place.try_emplace(place, LabelledSigner{signer, clip.labels}).first->second.labels[name] =
          labels_from(own, clip, signer.camera.origin);
      if (own[0]->origin == Origin::kTable && !own[0]->owner.empty()) people[place] = own[0]->owner;
    }
  }
  std::vector<std::pair<std::string, LabelledSigner>> found;
  for (auto& [place, signer] : by_place) {
    std::string who =
        people.emplace(place, signer.name != place ? signer.name : clip.person).first->second;
    signer.is_named = !who.empty();
    const fs::path file = fs::absolute(signer.camera.file).lexically_normal();
    if (who.empty())
      who = utf8(corpus.options.bundles.signer_folders ? file.parent_path() : file) + '@' + place;
    found.emplace_back(signer.is_named ? folded(who) : who, std::move(signer));
  }
  return found;
}

/// Gives one person's recordings their profile and signals. What the lips' signals were made from
/// would take most of a corpus's memory, and is not kept.
void analyse_together(std::span<LabelledSigner* const> signers, const Analyser& analyser,
                      Depth depth) {
  for_each_index(signers.size(),
                 [&](size_t i) { analyse(*signers[i], analyser, {Depth::kObservation}); });
  if (depth == Depth::kObservation) return;
  ProfilePool pool;
  for (LabelledSigner* signer : signers) {
    pool.add(*signer);
    signer->seen.lips.reset();
  }
  const SignerProfile profile = pool.build();
  for_each_index(signers.size(), [&](size_t i) {
    analyse(*signers[i], analyser, {depth, &profile});
    signers[i]->profile.lips.reset();
  });
}

}  // namespace

std::vector<LabelledSigner> load_signers(LabelledCorpus& corpus, std::span<const std::string> names,
                                         const Analyser& analyser, Depth depth,
                                         const Progress& progress) {
  std::vector<LabelledClip>& clips = corpus.clips;
  for (LabelledClip& clip : clips) keep_labelled_cameras(clip, names);
  if (const size_t unused =
          std::erase_if(clips, [](auto& clip) { return clip.bundle.cameras.empty(); }))
    corpus.warnings.push_back(
        fmt::format("{} recording(s) have no such tier that a person made or corrected", unused));

  std::vector<double> sizes(clips.size());
  std::ranges::transform(clips, sizes.begin(), size_of, &LabelledClip::bundle);
  std::vector<std::vector<Tracked>> tracks(clips.size());
  const TrackStore store(analyser.tracker(), {corpus.options.tracks_folder});
  run_jobs(sizes, progress, [&](const JobContext& job) {
    Bundle& bundle = clips[job.index].bundle;
    tracks[job.index] = store.get_all(bundle, bundle.warnings, job);
  });

  std::vector<LabelledSigner> signers;
  std::map<std::string, int> people;
  const fs::path kept = corpus.options.tracks_folder / "training";
  for (size_t i = 0; i < clips.size(); ++i) {
    for (const std::string& warning : clips[i].bundle.warnings)
      corpus.warnings.push_back(fmt::format("{}: {}", utf8(clips[i].labels), warning));
    for (auto& [who, signer] : signers_of(clips[i], tracks[i], names, corpus)) {
      signer.person_number = people.try_emplace(who, people.size()).first->second;
      if (lies_in(signer.tracked.file, kept))
        corpus.tracks_note = fmt::format(
            "the tracks are kept in {}, and hold small pictures of the faces\n", utf8(kept));
      signers.push_back(std::move(signer));
    }
  }
  if (signers.empty()) throw FileError(corpus.options.labels[0], "has no labels of that signer");

  // A profile fits one kind of landmarks.
  std::map<std::pair<size_t, std::string_view>, std::vector<LabelledSigner*>> by_person;
  for (size_t i = 0; i < signers.size(); ++i) {
    const size_t who = corpus.options.bundles.signer_folders ? signers[i].person_number : i;
    by_person[{who, landmark_kind(signers[i].track().info().tracker)}].push_back(&signers[i]);
  }
  std::vector<std::span<LabelledSigner* const>> groups;
  groups.reserve(by_person.size());
  for (const auto& [who, group] : by_person) groups.emplace_back(group);
  for_each_index(groups.size(), [&](size_t i) { analyse_together(groups[i], analyser, depth); });
  return signers;
}

}  // namespace facetier
