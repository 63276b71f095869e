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
Confusion score_left_out(const std::vector<LabelledSigner>& taught,
                         const std::vector<LabelledSigner>& scored,
                         const AnnotatorSet::Entry& annotator, const TierInfo& tier) {
  std::set<int> people;
  for (const LabelledSigner& entry : scored) people.insert(entry.person_number);
  Confusion total;
  for (const int person : people) {
    const auto is_left_out = [&](const LabelledSigner& entry) {
      return entry.person_number == person;
    };
    std::vector<LabelledSigner> others;
    std::vector<LabelledSigner> own;
    std::ranges::remove_copy_if(taught, std::back_inserter(others), is_left_out);
    std::ranges::copy_if(scored, std::back_inserter(own), is_left_out);
    const TierTrainer trainer(others, tier, tier.id, {});
    std::vector<std::string> signals = tier.features;
    std::erase_if(signals, [&](const std::string& id) { return !trainer.has_signal(id); });
    const StateModels models{{trainer.learn({signals}).value()}};
    total.add(TierTrainer(own, tier, tier.id, {}).score(annotator, models));
  }
  return total;
}

void report_hidden_mouths(const std::vector<LabelledSigner>& scored) {
  Confusion cover;
  for (const LabelledSigner& entry : scored) {
    if (!entry.labels.contains("mouth_open")) continue;
    for (const Event& frame : entry.labels.at("mouth_open").frames) {
      cover.add(
          frame.value == "hidden" ? "hidden" : "",
          entry.seen.sight(FacePart::kMouth)[frame.span.start] == Sight::kHidden ? "hidden" : "");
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
    const Bench& bench, std::span<const LabelledSigner> clips,
    const std::function<Confusion(const AnnotatorSet::Entry&, const TierInfo&)>& score) {
  for (const AnnotatorSet::Entry& annotator : bench.analyser.annotators().entries()) {
    for (const TierInfo& tier : annotator.annotator->info().tiers) {
      const auto is_labelled = [&](const LabelledSigner& entry) {
        return entry.labels.contains(tier.id);
      };
      if (std::ranges::any_of(clips, is_labelled)) report_tier(tier, score(annotator, tier));
    }
  }
}

}  // namespace

void report_states(const Bench& bench) {
  const std::vector labels{bench.data / "signing/states.csv",
                           std::filesystem::path(SOURCE_FOLDER) / "models/labels/signing.csv"};
  const std::vector<LabelledSigner> taught =
      bench.load({.labels = labels, .bundles = {.media_folder = bench.data / "signing"}});
  std::vector<LabelledSigner> scored = bench.load({.labels = {labels[0]}});
  for (LabelledSigner& signer : scored) {
    const auto video = [](const LabelledSigner& one) { return one.camera.file; };
    signer.person_number = std::ranges::find(taught, video(signer), video)->person_number;
  }
  for_each_labelled_tier(bench, scored, [&](const auto& annotator, const TierInfo& tier) {
    return score_left_out(taught, scored, annotator, tier);
  });
  report_hidden_mouths(scored);
}

void report_new_signers(const Bench& bench) {
  std::vector<LabelledSigner> clips = bench.load({.labels = {bench.data / "signers/states.csv"}});
  // The set means to label no frame of a freeze, but has some, as behind a title that moves. Their
  // number is a figure of its own, so that calling more frames frozen cannot raise the others.
  std::set<std::pair<const LabelledSigner*, Milliseconds>> frozen;
  for (LabelledSigner& clip : clips) {
    for (auto& [tier, labels] : clip.labels) {
      std::erase_if(labels.frames, [&](const Event& frame) {
        if (clip.seen.obstacles[0].at(frame.span.start) != Obstacle::kFrozen) return false;
        frozen.emplace(&clip, frame.span.start);
        return true;
      });
    }
  }
  figure("labelled frames in a freeze", static_cast<double>(frozen.size()));
  // mouth_shape leaves these blank.
  const std::map<std::string, std::string> untold{
      {"pressed", ""}, {"corners_down", ""}, {"bite", ""}};
  for_each_labelled_tier(bench, clips, [&](const auto& annotator, const TierInfo& tier) {
    return TierTrainer(clips, tier, tier.id, untold)
        .score(annotator, bench.analyser.state_models());
  });
}

void report_gaze(const Bench& bench) {
  const std::vector<LabelledSigner> clips =
      bench.load({.labels = {std::filesystem::path(SOURCE_FOLDER) / "models/labels/faces.csv"},
                  .bundles = {.media_folder = bench.data}});
  for (const AnnotatorSet::Entry& entry : bench.analyser.annotators().entries()) {
    if (entry.annotator->info().id != "gaze") continue;
    const TierInfo& tier = entry.annotator->info().tiers[0];
    report_tier(tier, TierTrainer(clips, tier, tier.id, {}).score(entry, {}));
  }
}

void report_linguists_brows(const Bench& bench) {
  const Report report = train_states({.corpus = {.labels = {bench.data / "krsl/labels.csv"},
                                                 .bundles = {.signer_folders = true},
                                                 .tracks_folder = bench.work},
                                      .tiers = {{"brows", "brows"}},
                                      .labels = {{"br_raise", "raised"}, {"br_low", "lowered"}},
                                      .signals = {"brow_height", "brow_gap", "eye_opening_held"}});
  Confusion raised;
  const Json details = parse_json(report.details);
  for (const auto& [row, counts] : details.at("brows").items()) {
    for (const auto& [column, count] : counts.items())
      raised.add(row == "raised" ? row : "", column == "raised" ? column : "", count);
  }
  fmt::print("{}", report.text);
  figure("raised brows MCC", raised.mcc());
}

}  // namespace facetier
