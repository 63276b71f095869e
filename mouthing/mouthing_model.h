#pragma once

#include <filesystem>
#include <optional>

#include "core/timeline/tier.h"
#include "mouthing/mouth_clip.h"

namespace facetier {

struct LipModel;

inline constexpr std::string_view kMouthingTier = "mouthing";

/// How the methods are weighed, and what is demanded of a word. Tuned on examples left out.
struct Weighting {
  /// From 0 for the lips alone to 1 for sound alone.
  float sound_weight = 0;
  /// For each method. The weighted scores are the words' log-odds.
  Eigen::VectorXf naming;
  /// For each stream, summing to 1. These find words, and give their fit.
  Eigen::VectorXf searching;
  /// Keeps the search from making words of a few steps that happen to fit.
  float word_cost = 0;
  /// The least fit of a word in a given span and of one that was found, and how far true words'
  /// fits spread.
  float least_given = 0;
  float least_found = 0;
  float spread = 1;

  /// Those with any weight.
  [[nodiscard]] Methods methods() const;
};

struct WordSpan {
  TimeSpan span;
  int word = 0;
};

/// What a span looks most like.
struct WordMatch {
  TimeSpan span;
  int word = 0;
  /// Of this word, if it is one of the vocabulary at all.
  float probability = 0;
  /// As `Hmms::fits`: low for what is none of the words.
  float fit = 0;
};

/// Recognises the words that it was trained on.
struct MouthingModel {
  static constexpr std::string_view kFormatName = "facetier mouthing model";

  std::vector<std::string> words;
  /// The kind of landmarks that it was trained on.
  std::string tracker;
  /// Null unless kAam is used.
  std::shared_ptr<const LipModel> lips;
  Hmms hmms;
  std::optional<Neighbours> neighbours;
  /// By rising weight of the sound: for the lips alone, for sound alone, or for those two and the
  /// best weight between them.
  std::vector<Weighting> weightings;
  /// The `sound_range` of clips that sound like the examples.
  std::array<float, 2> sound_ranges{};

  static MouthingModel load(const std::filesystem::path& file);
  [[nodiscard]] std::string text() const;

  /// Those that any weighting uses.
  [[nodiscard]] Methods methods() const;
  [[nodiscard]] float best_sound_weight() const {
    return weightings[weightings.size() / 2].sound_weight;
  }
  /// Unless the weight is 1, the lips alone decide where the sound is missing, or far noisier or
  /// cleaner than the examples'. None if sound alone is to decide, and the clip has none.
  [[nodiscard]] std::optional<Weighting> weighting_for(const MouthClip& clip,
                                                       float sound_weight) const;

  /// A row for each word and a column for each method, 0 for a method whose features are empty.
  [[nodiscard]] Eigen::MatrixXf scores(const Observations& observations,
                                       const Slices& patterns) const;
  /// For each of several word costs, the words within a span, in order and whatever their fit.
  [[nodiscard]] std::vector<std::vector<WordSpan>> search(const MouthClip& clip, TimeSpan within,
                                                          const Eigen::VectorXf& searching,
                                                          std::span<const float> word_costs) const;
  /// The same at the weighting's cost, each read by all its methods.
  [[nodiscard]] std::vector<WordMatch> find(const MouthClip& clip, TimeSpan within,
                                            const Weighting& weighting) const;
  [[nodiscard]] WordMatch read(const MouthClip& clip, TimeSpan span,
                               const Weighting& weighting) const;
};

/// From `MouthingModel::scores`.
WordMatch best_word(const Eigen::MatrixXf& scores, TimeSpan span, const Weighting& weighting);

}  // namespace facetier
