// The classified tiers, each signer scored by models that were trained without them.

#include "commands/train/states.h"

#include <fmt/format.h>

#include <set>

#include "bench/bench.h"
#include "commands/report_text.h"
#include "commands/train/tier_trainer.h"

namespace facetier {
namespace {

/// Both sets of labels teach, and only the evaluation set's own are scored.
Confusion score_left_out(const std::vector<CorpusEntry>& taught,
                         const std::vector<CorpusEntry>& scored,
                         const AnnotatorSet::Entry& annotator, const TierInfo& tier) {
  std::set<int> people;
  for (const CorpusEntry& entry : scored) people.insert(entry.person_number);
  Confusion total;
  for (const int person : people) {
    const auto is_left_out = [&](const CorpusEntry& entry) {
      return entry.person_number == person;
    };
    std::vector<CorpusEntry> others;
    std::vector<CorpusEntry> own;
    std::ranges::remove_copy_if(taught, std::back_inserter(others), is_left_out);
    std::ranges::copy_if(scored, std::back_inserter(own), is_left_out);
    const TierTrainer trainer(others, tier, tier.id, {});
    std::vector<std::string> signals = tier.features;
    std::erase_if(signals, [&](const std::string& id) { return !trainer.has_signal(id); });
    const StateModels models{{trainer.learn({signals}).value()}};
    const Confusion part = TierTrainer(own, tier, tier.id, {}).score(annotator, models);
    for (const std::string& row : part.labels()) {
      for (const std::string& column : part.labels())
        total.add(row, column, part.count(row, column));
    }
  }
  return total;
}

void report_hidden_mouths(const std::vector<CorpusEntry>& scored) {
  Confusion cover;
  for (const CorpusEntry& entry : scored) {
    if (!entry.clip.frames.contains("mouth_open")) continue;
    for (const auto& [frame, label] : entry.clip.frames.at("mouth_open")) {
      cover.add(label == "hidden" ? label : "",
                entry.seen.sight(FacePart::kMouth)[frame] == Sight::kHidden ? "hidden" : "");
    }
  }
  for (const auto& [name, label] : {std::pair("covered", "hidden"), {"visible", ""}}) {
    const size_t hidden = cover.count(label, "hidden");
    const size_t all = hidden + cover.count(label, "");
    figure(fmt::format("{} mouths called hidden", name), 1.0 * hidden / all);
  }
}

void report_tier(const TierInfo& tier, const Confusion& confusion) {
  fmt::print("{}", confusion_text(confusion, "labels", "facetier"));
  figure(tier.id + " MCC", confusion.mcc());
  for (const LabelInfo& label : tier.labels) {
    size_t labelled = 0;
    for (const std::string& found : confusion.labels())
      labelled += confusion.count(label.value, found);
    if (labelled > 0)
      figure(fmt::format("{} {} found", tier.id, label.value),
             1.0 * confusion.count(label.value, label.value) / labelled);
  }
}

/// Each tier that some of the clips have labelled frames for.
void for_each_labelled_tier(
    const Bench& bench, std::span<const CorpusEntry> clips,
    const std::function<Confusion(const AnnotatorSet::Entry&, const TierInfo&)>& score) {
  for (const AnnotatorSet::Entry& annotator : bench.analyser.annotators().entries()) {
    for (const TierInfo& tier : annotator.annotator->info().tiers) {
      const auto is_labelled = [&](const CorpusEntry& entry) {
        return entry.clip.frames.contains(tier.id);
      };
      if (std::ranges::any_of(clips, is_labelled)) report_tier(tier, score(annotator, tier));
    }
  }
}

}  // namespace

void report_states(const Bench& bench) {
  const std::vector labels{bench.data / "signing/states.csv",
                           std::filesystem::path(SOURCE_FOLDER) / "models/labels/signing.csv"};
  const std::vector<CorpusEntry> taught =
      bench.load({.labels = labels, .media_folder = bench.data / "signing"});
  std::vector<CorpusEntry> scored;
  for (const LabelledClip& clip : read_labelled_clips({labels.data(), 1})) {
    scored.push_back(*std::ranges::find(taught, clip.media,
                                        [](const CorpusEntry& entry) { return entry.clip.media; }));
    scored.back().clip.frames = clip.frames;
  }
  for_each_labelled_tier(bench, scored, [&](const auto& annotator, const TierInfo& tier) {
    return score_left_out(taught, scored, annotator, tier);
  });
  report_hidden_mouths(scored);
}

void report_new_signers(const Bench& bench) {
  const std::vector<CorpusEntry> clips =
      bench.load({.labels = {bench.data / "signers/states.csv"}});
  // mouth_shape leaves these blank.
  const std::map<std::string, std::string> untold{
      {"pressed", ""}, {"corners_down", ""}, {"bite", ""}};
  for_each_labelled_tier(bench, clips, [&](const auto& annotator, const TierInfo& tier) {
    return TierTrainer(clips, tier, tier.id, untold)
        .score(annotator, bench.analyser.state_models());
  });
}

void report_linguists_brows(const Bench& bench) {
  const Confusion all = train_states({.corpus = {.labels = {bench.data / "krsl/labels.csv"},
                                                 .tracks_folder = bench.work,
                                                 .signer_folders = true},
                                      .tiers = {{"brows", "brows"}},
                                      .labels = {{"br_raise", "raised"}, {"br_low", "lowered"}},
                                      .signals = {"brow_height", "brow_gap", "eye_opening_held"}})
                            .tiers[0]
                            .after;
  Confusion raised;
  for (const std::string& row : all.labels()) {
    for (const std::string& column : all.labels()) {
      raised.add(row == "raised" ? row : "", column == "raised" ? column : "",
                 all.count(row, column));
    }
  }
  fmt::print("{}", confusion_text(all, "linguists", "facetier"));
  figure("raised brows MCC", raised.mcc());
}

}  // namespace facetier
