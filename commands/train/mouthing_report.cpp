#include <fmt/ranges.h>

#include "commands/report_text.h"
#include "commands/train/command.h"
#include "mouthing/training.h"

namespace facetier {
namespace {

using Scores = MouthingTraining::Scores;

std::string percent(double share) { return fmt::format("{:.1f}%", 100 * share); }

std::string scores_text(std::string_view title, const Scores& scores) {
  return fmt::format(
      "  {}: {} of given spans; finding the words, F1 {} (precision {}, recall {})\n", title,
      percent(scores.accuracy()), score_text(scores.found.f1()),
      score_text(scores.found.precision()), score_text(scores.found.recall()));
}

/// For a vocabulary that is too large for a table.
std::string commonest_errors(const Confusion& confusion) {
  constexpr size_t kMostShown = 12;
  std::vector<std::pair<size_t, std::string>> errors;
  for (const auto& [labels, count] : confusion.counts()) {
    const auto& [word, taken] = labels;
    if (word != taken)
      errors.emplace_back(count, fmt::format("{:6} x {} as {}\n", count, word,
                                             taken.empty() ? "none of the words" : taken));
  }
  std::ranges::stable_sort(errors, std::greater{}, &decltype(errors)::value_type::first);
  std::string text = "  the commonest confusions:\n";
  for (size_t i = 0; i < std::min(errors.size(), kMostShown); ++i) text += errors[i].second;
  return text;
}

Json scores_json(const Scores& scores) {
  return {{"accuracy", scores.accuracy()},
          {"confusion", confusion_json(scores.named)},
          {"f1", scores.found.f1()},
          {"precision", scores.found.precision()},
          {"recall", scores.found.recall()}};
}

}  // namespace

Report mouthing_report(const MouthingTraining& training) {
  const auto& [model, by_signer, methods, sound_curve, scores, lips_alone, notes] = training;
  const std::vector<std::string>& words = model.words;
  const float sound_weight = model.best_sound_weight();
  const std::string left_out = by_signer ? "signers" : "examples";
  std::string text = fmt::format("{} words from {} examples, scored with {} left out in turn\n",
                                 words.size(), scores.named.total(), left_out);
  for (const auto& method : methods) {
    text += fmt::format("  {:<8} {:>6} on its own{}\n", method.name, percent(method.accuracy),
                        method.used ? ", used" : "");
  }
  if (!sound_curve.empty()) {
    std::string weights = "  sound weight";
    std::string accuracies = "  % right     ";
    for (size_t i = 0; i < sound_curve.size(); ++i) {
      weights += fmt::format("{:6.1f}", static_cast<double>(i) / (sound_curve.size() - 1.0));
      accuracies += fmt::format("{:6.1f}", 100 * sound_curve[i]);
    }
    text += weights + '\n' + accuracies + '\n';
  }
  if (lips_alone) text += scores_text("the lips alone", *lips_alone);
  text += scores_text(
      lips_alone ? fmt::format("with sound at weight {:.1f}", sound_weight) : "the model", scores);
  constexpr size_t kMostInATable = 29;
  text += words.size() > kMostInATable ? commonest_errors(scores.named)
                                       : confusion_text(scores.named, "labels", "model");
  for (const std::string& note : notes) text += note + '\n';

  Json json = scores_json(scores);
  json.update({{"words", words},
               {"examples", scores.named.total()},
               {"left_out", left_out},
               {"sound_weight", sound_weight},
               {"sound_curve", sound_curve},
               {"notes", notes}});
  for (const auto& method : methods)
    json["methods"][method.name] = {{"accuracy", method.accuracy}, {"used", method.used}};
  if (lips_alone) json["lips_alone"] = scores_json(*lips_alone);
  return {.text = text, .details = json.dump()};
}

}  // namespace facetier
