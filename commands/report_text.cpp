#include "commands/report_text.h"

#include <fmt/format.h>

namespace facetier {

std::string score_text(double score) {
  return std::isnan(score) ? "n/a" : fmt::format("{:.3f}", score);
}

std::string confusion_text(const Confusion& confusion, std::string_view reference,
                           std::string_view other) {
  constexpr size_t kMostLabels = 30;
  const std::vector<std::string> labels = confusion.labels();
  if (labels.size() > kMostLabels)
    return fmt::format("    ({} labels are too many for a table)\n", labels.size());
  const auto shown = [](const std::string& label) {
    return label.empty() ? std::string("(neutral)") : label;
  };
  const std::string corner = fmt::format("{} \\ {}", reference, other);
  size_t width = 0;
  for (const std::string& label : labels) width = std::max(width, shown(label).size());
  const size_t first_width = std::max(width, corner.size());

  std::string text = fmt::format("    {:{}}", corner, first_width);
  for (const std::string& column : labels) text += fmt::format("  {:>{}}", shown(column), width);
  for (const std::string& row : labels) {
    text += fmt::format("\n    {:{}}", shown(row), first_width);
    for (const std::string& column : labels)
      text += fmt::format("  {:>{}}", confusion.count(row, column), width);
  }
  return text + '\n';
}

Json confusion_json(const Confusion& confusion) {
  Json counts = Json::object();
  for (const auto& [labels, count] : confusion.counts())
    counts[labels.first][labels.second] = count;
  return counts;
}

}  // namespace facetier
