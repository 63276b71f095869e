#include "commands/train/tier_trainer.h"

#include <ranges>
#include <set>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "models/folds.h"

namespace facetier {
namespace {

constexpr int kMostFolds = 10;
constexpr size_t kStretches = 5;
/// More labels than this are glosses, not states of the face.
constexpr size_t kMostLabels = 24;

/// The event in the middle of each frame. Where a person's events overlap, the later one counts.
std::vector<const Event*> events_by_frame(std::span<const Event> all, const Timeline& timeline) {
  std::vector<const Event*> events(timeline.size());
  for (const Event& event : all) {
    const FrameRange starting = timeline.frames(event.span);
    for (size_t frame = std::max<size_t>(starting.begin, 1) - 1; frame < starting.end; ++frame) {
      if (event.span.contains((timeline.start(frame) + timeline.end(frame)) / 2))
        events[frame] = &event;
    }
  }
  return events;
}

/// Each with its event, or null if it is neutral.
std::vector<std::pair<size_t, const Event*>> labelled_frames(const LabelledSigner& signer,
                                                             const Labels& labels) {
  const Timeline& timeline = signer.seen.timeline;
  std::vector<std::pair<size_t, const Event*>> frames;
  for (const Event& event : labels.frames) {
    if (std::cmp_greater_equal(event.span.start, timeline.size()))
      throw FileError(signer.labels_file, "labels frame {} of {}, which has {} frames",
                      event.span.start, utf8(signer.camera.file), timeline.size());
    frames.emplace_back(event.span.start, &event);
  }
  if (labels.extent.duration() <= 0) return frames;
  const FrameRange extent = timeline.frames(labels.extent);
  const std::vector<const Event*> events = events_by_frame(labels.events, timeline);
  for (size_t frame = extent.begin; frame < extent.end; ++frame)
    frames.emplace_back(frame, events[frame]);
  return frames;
}

}  // namespace

TierTrainer::TierTrainer(std::span<const LabelledSigner> corpus, TierInfo tier,
                         const std::string& theirs,
                         const std::map<std::string, std::string>& label_names)
    : tier_(std::move(tier)) {
  std::set<std::string> labels;
  std::set<int> signers;
  for (const LabelledSigner& entry : corpus) {
    if (!entry.labels.contains(theirs)) continue;
    LabelledFrames part{&entry.annotations, entry.person_number, {}};
    const Event neutral;
    for (const auto& [frame, found] : labelled_frames(entry, entry.labels.at(theirs))) {
      const Event& event = found != nullptr ? *found : neutral;
      // A new tier keeps the project's own words.
      const bool as_written = tier_.labels.empty() && !is_unseen(event.label());
      std::string state = state_of(label_names.contains(event.value) ? label_names.at(event.value)
                                   : as_written                      ? event.value
                                                                     : event.label());
      if (is_unseen(state)) continue;
      if (!state.empty()) labels.insert(state);
      part.frames.emplace_back(frame, std::move(state));
    }
    if (part.frames.empty()) continue;
    signers.insert(entry.person_number);
    parts_.push_back(std::move(part));
    entries_.push_back(&entry);
  }
  if (labels.size() > kMostLabels)
    throw UsageError("the tier {} has {} labels, and the limit is {}", theirs, labels.size(),
                     kMostLabels);
  labels_.assign(labels.begin(), labels.end());
  several_signers_ = signers.size() > 1;
  if (!several_signers_) split_into_stretches();
}

std::string TierTrainer::state_of(const std::string& label) const {
  std::string plain = lower_case(label);
  if (plain.empty() || plain == "neutral" || plain == tier_.neutral_name) return "";
  if (is_unseen(plain)) return plain;
  if (tier_.labels.empty()) return label;

  std::vector<std::string> known;
  for (const LabelInfo& own : tier_.labels) {
    if (own.value == label || own.value == plain)
      return own.looks_like.empty() ? own.value : own.looks_like;
    known.push_back(own.value);
  }
  throw UsageError(
      "the tier {} has no label '{}' (map it with --label '{}=...', or learn a tier of another "
      "name){}",
      tier_.id, label, label, suggestion(label, known));
}

void TierTrainer::split_into_stretches() {
  size_t total = 0;
  for (const LabelledFrames& part : parts_) total += part.frames.size();
  const std::vector<LabelledFrames> wholes = std::exchange(parts_, {});
  const std::vector<const LabelledSigner*> entries = std::exchange(entries_, {});
  size_t done = 0;
  for (size_t i = 0; i < wholes.size(); ++i) {
    for (const auto& frame : wholes[i].frames) {
      const auto stretch = static_cast<int>(done++ * kStretches / total);
      if (parts_.empty() || parts_.back().signer != stretch || entries_.back() != entries[i]) {
        parts_.push_back({wholes[i].signals, stretch, {}});
        entries_.push_back(entries[i]);
      }
      parts_.back().frames.push_back(frame);
    }
  }
}

bool TierTrainer::has_signal(const std::string& id) const {
  return std::ranges::any_of(
      parts_, [&](const LabelledFrames& part) { return has_features(*part.signals, {&id, 1}); });
}

std::optional<StateModel> TierTrainer::learn_from(std::span<const LabelledFrames* const> parts,
                                                  const StateRecipe& recipe) const {
  if (parts.empty() || recipe.signals.empty()) return std::nullopt;
  std::optional<Classifier> classifier = fit_states(parts, labels_, recipe);
  if (!classifier) return std::nullopt;
  return StateModel{tier_.id, entries_[0]->seen.tracker, labels_, recipe.signals,
                    *std::move(classifier)};
}

std::optional<StateModel> TierTrainer::learn(const StateRecipe& recipe) const {
  std::vector<const LabelledFrames*> all;
  all.reserve(parts_.size());
  for (const LabelledFrames& part : parts_) all.push_back(&part);
  return learn_from(all, recipe);
}

void TierTrainer::score_part(size_t part, const AnnotatorSet::Entry& annotator,
                             const StateModels& models, Confusion& confusion) const {
  const LabelledSigner& entry = *entries_[part];
  Annotations annotations = entry.annotations;
  // The classifier passes over unknown frames, so a part of a long recording costs only its share.
  constexpr Milliseconds kContext = 10'000;
  const Timeline& timeline = entry.seen.timeline;
  const auto [first, last] = std::ranges::minmax(parts_[part].frames | std::views::keys);
  const FrameRange near =
      timeline.frames({timeline.start(first) - kContext, timeline.end(last) + kContext});
  for (auto& [id, series] : annotations.signals) {
    std::ranges::fill(std::span(series).first(near.begin), kUnknown);
    std::ranges::fill(std::span(series).subspan(near.end), kUnknown);
  }
  for (auto& [id, vectors] : annotations.vectors) {
    vectors.leftCols(near.begin).setConstant(kUnknown);
    vectors.rightCols(timeline.size() - near.end).setConstant(kUnknown);
  }
  annotator.annotator->add_tiers(entry.recording(models), annotator.parameters, annotations);
  const Tier& tier = annotations.tier(tier_.id);
  for (const auto& [frame, state] : parts_[part].frames) {
    const Event* event = tier.at(timeline.start(frame));
    confusion.add(state, event != nullptr ? state_of(event->value) : "");
  }
}

Confusion TierTrainer::score(const AnnotatorSet::Entry& annotator,
                             const StateModels& models) const {
  Confusion confusion;
  for (size_t part = 0; part < parts_.size(); ++part)
    score_part(part, annotator, models, confusion);
  return confusion;
}

Confusion TierTrainer::cross_validate(const AnnotatorSet::Entry& annotator,
                                      const StateRecipe& recipe) const {
  std::vector<int> signers(parts_.size());
  std::ranges::transform(parts_, signers.begin(), &LabelledFrames::signer);
  const std::vector<int> folds = assign_folds(signers, kMostFolds);
  std::vector<Confusion> scores(std::ranges::max(folds) + 1);
  for_each_index(scores.size(), [&](size_t number) {
    const auto fold = static_cast<int>(number);
    std::vector<const LabelledFrames*> others;
    for (const int part : fold_members(folds, fold, false)) others.push_back(&parts_[part]);
    StateModels models;
    if (auto model = learn_from(others, recipe)) models.models.push_back(*std::move(model));
    for (const int part : fold_members(folds, fold, true))
      score_part(part, annotator, models, scores[fold]);
  });
  Confusion all;
  for (const Confusion& score : scores) all.add(score);
  return all;
}

}  // namespace facetier
