#include "mouthing/mouthing_annotator.h"

#include <fmt/format.h>

#include "core/annotation/tier_building.h"
#include "mouthing/clear_spans.h"
#include "mouthing/clip_reader.h"
#include "mouthing/mouthing_model.h"

namespace facetier {
namespace {

/// Words are searched for in parts of about this length, each with its context.
constexpr Milliseconds kSearchedPart = 6000;

AnnotatorInfo declare(const MouthingModel& model) {
  TierInfo tier{.id = std::string(kMouthingTier),
                .description = "Mouthed words, by a model trained on examples of them"};
  for (const std::string& word : model.words) tier.labels.push_back({word, ""});
  return {.id = tier.id,
          .description = "The words of a mouthing model",
          .tiers = {std::move(tier)},
          .parameters = {
              {"strictness", "standard deviations", "How much better than trained a word must fit",
               0, -20, 20},
              {"sound_weight", "share", "From the lips alone to sound alone",
               std::round(model.best_sound_weight() * 100.0) / 100,
               model.weightings.front().sound_weight, model.weightings.back().sound_weight}}};
}

/// Reads one recording's words.
class WordReader {
 public:
  WordReader(const MouthingModel& model, const Recording& recording, const Parameters& parameters)
      : model_(model),
        recording_(recording),
        clear_(recording.seen),
        methods_(model.methods()),
        strictness_(parameters["strictness"]),
        sound_weight_(parameters["sound_weight"]) {
    if (sound_weight_ == 0) methods_.reset(kSound);
  }

  void label(std::span<const TimeSpan> given) {
    std::vector<TimeSpan> readable;
    Milliseconds free_from = 0;
    for (TimeSpan span : given) {
      span.start = std::max(span.start, free_from);
      free_from = std::max(span.end, free_from);
      if (const auto part = clear_.readable(span)) readable.push_back(*part);
      else give_up(span);
      too_long_ += span.duration() > kLongestWord ? 1 : 0;
    }
    for_each_part(readable, [&](const MouthClip& clip, TimeSpan span, const Weighting& weighting) {
      std::vector<Event> words;
      keep(model_.read(clip, span, weighting), weighting.least_given, weighting, words);
      return words;
    });
  }

  void find() {
    const Milliseconds duration = recording_.timeline().duration();
    const Milliseconds count = duration / kSearchedPart + 1;
    std::vector<TimeSpan> parts;
    for (Milliseconds i = 0; i < count; ++i) {
      const TimeSpan part{duration * i / count, duration * (i + 1) / count};
      if (!clear_.within(part).empty()) parts.push_back(part);
    }
    for_each_part(parts, [&](const MouthClip& clip, TimeSpan part, const Weighting& weighting) {
      // The context only steadies the search; a word belongs to the part that holds its middle.
      constexpr Milliseconds kSlack = 50;
      const TimeSpan own{part.start - kSlack, part.end + kSlack};
      std::vector<Event> words;
      for (const TimeSpan clear : clear_.within(with_context(part))) {
        const auto found =
            model_.search(clip, clear, weighting.searching, {&weighting.word_cost, 1});
        for (const auto [span, word] : found[0]) {
          if (own.contains((span.start + span.end) / 2))
            keep(model_.read(clip, span, weighting), weighting.least_found, weighting, words);
        }
      }
      return words;
    });
  }

  void add_to(Annotations& annotations) && {
    annotations.tiers.push_back(complete_tier(std::string(kMouthingTier), std::move(apart(events_)),
                                              recording_.timeline(),
                                              recording_.seen.sight(FacePart::kMouth)));
    std::vector<std::string>& warnings = annotations.warnings;
    if (too_long_ > 0) {
      warnings.push_back(fmt::format("{} of the spans last over {} ms, too long for a mouthing",
                                     too_long_, kLongestWord));
    }
    if (unheard_ > 0 && sound_weight_ == 1) {
      warnings.emplace_back("mouthings were to be told by sound alone, and are unknown without it");
    } else if (2 * unheard_ > parts_ && methods_[kSound]) {
      warnings.emplace_back(
          "the sound is missing or unlike the examples', so mouthings were read from the lips");
    }
    if (model_.tracker != recording_.seen.tracker) {
      warnings.push_back(fmt::format("the mouthing model was trained on landmarks from {}, not {}",
                                     model_.tracker, recording_.seen.tracker));
    }
  }

 private:
  /// Two parts may both find a word at their border.
  static std::vector<Event>& apart(std::vector<Event>& events) {
    sort_by_start(events);
    Milliseconds free_from = 0;
    for (Event& event : events) {
      const bool repeated =
          event.value != kUnknownLabel && event.span.start + event.span.end < 2 * free_from;
      event.span.start = repeated ? event.span.end : std::max(event.span.start, free_from);
      if (!repeated) free_from = std::max(event.span.end, free_from);
    }
    std::erase_if(events, [](const Event& event) { return event.span.duration() <= 0; });
    return events;
  }

  template <class Read>
  void for_each_part(std::span<const TimeSpan> parts, Read read) {
    std::vector<TimeSpan> windows(parts.size());
    std::ranges::transform(parts, windows.begin(), with_context);
    struct Outcome {
      std::optional<Weighting> weighting;
      std::vector<Event> words;
      bool seen = false;
    };
    std::vector<Outcome> outcomes(parts.size());
    const ClipReader clips{recording_.track,    recording_.person, recording_.seen,
                           *recording_.footage, methods_,          model_.lips.get()};
    clips.for_each(windows, [&](size_t i, const MouthClip& clip) {
      auto& [weighting, words, seen] = outcomes[i];
      seen = true;
      weighting = model_.weighting_for(clip, sound_weight_);
      if (weighting) words = read(clip, parts[i], *weighting);
    });
    for (size_t i = 0; i < parts.size(); ++i) {
      auto& [weighting, words, seen] = outcomes[i];
      parts_ += seen ? 1 : 0;
      unheard_ += seen && !(weighting && weighting->sound_weight > 0) ? 1 : 0;
      std::ranges::move(words, std::back_inserter(events_));
      if (!weighting) give_up(parts[i]);
    }
  }

  void give_up(TimeSpan span) {
    for (const TimeSpan part : clear_.within(span))
      events_.push_back({part, std::string(kUnknownLabel)});
  }

  void keep(const WordMatch& match, float least_fit, const Weighting& weighting,
            std::vector<Event>& words) const {
    const float margin = (match.fit - least_fit) / weighting.spread;
    if (!(margin >= strictness_)) return;
    words.push_back(
        {match.span, model_.words[match.word], match.probability * sigmoid(2 * margin)});
  }

  const MouthingModel& model_;
  const Recording& recording_;
  ClearSpans clear_;
  Methods methods_;
  float strictness_;
  float sound_weight_;
  std::vector<Event> events_;
  int too_long_ = 0;
  int parts_ = 0;
  int unheard_ = 0;
};

class MouthingAnnotator final : public Annotator {
 public:
  explicit MouthingAnnotator(MouthingModel model)
      : Annotator(declare(model)), model_(std::move(model)) {}

  void add_tiers(const Recording& recording, const Parameters& parameters,
                 Annotations& annotations) const override {
    if (recording.footage == nullptr) {
      const Timeline& timeline = recording.timeline();
      annotations.tiers.push_back(complete_tier(std::string(kMouthingTier), {}, timeline,
                                                std::vector(timeline.size(), Sight::kUnknown)));
      annotations.warnings.emplace_back("mouthings are read from pictures, and there are none");
      return;
    }
    WordReader reader(model_, recording, parameters);
    if (recording.word_spans != nullptr) reader.label(*recording.word_spans);
    else reader.find();
    std::move(reader).add_to(annotations);
  }

 private:
  MouthingModel model_;
};

}  // namespace

AnnotatorPtr make_mouthing_annotator(const std::filesystem::path& model) {
  return std::make_shared<MouthingAnnotator>(MouthingModel::load(model));
}

}  // namespace facetier
