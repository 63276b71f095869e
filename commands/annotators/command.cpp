#include "commands/command.h"

#include <fmt/format.h>

#include "corpus/analyser.h"

namespace facetier {
namespace {

std::string describe_annotators(const AnnotatorSet& annotators) {
  std::string text;
  const auto unit = [](const std::string& name) { return name.empty() ? name : " (" + name + ")"; };
  for (const AnnotatorSet::Entry& entry : annotators.entries()) {
    const AnnotatorInfo& info = entry.annotator->info();
    text += fmt::format("{}{}: {}\n", text.empty() ? "" : "\n", info.id, info.description);
    for (const TierInfo& tier : info.tiers) {
      text += fmt::format("  tier {}: {}\n", tier.id, tier.description);
      for (const LabelInfo& label : tier.vocabulary())
        text += fmt::format("    {:10} {}\n", label.value, label.description);
      for (const MeasureInfo& measure : tier.measures)
        text += fmt::format("    measure {}: {}\n", measure.id, measure.description);
    }
    for (const SignalInfo& signal : info.signals) {
      text += fmt::format("  signal {}{}: {}\n", signal.id, unit(signal.unit), signal.description);
    }
    for (const VectorInfo& vector : info.vectors)
      text +=
          fmt::format("  vector {} ({} values): {}\n", vector.id, vector.size, vector.description);
    for (const ParameterInfo& parameter : info.parameters) {
      text += fmt::format("  --set {}.{}={}{}: {}; {} to {}\n", info.id, parameter.id,
                          entry.parameters.values.at(parameter.id), unit(parameter.unit),
                          parameter.description, parameter.lowest, parameter.highest);
    }
  }
  return text;
}

}  // namespace

void add_annotators_command(Command& root) {
  const auto options = std::make_shared<AnalysisOptions>();
  Command& command =
      root.add("annotators", "List every annotator with its tiers, signals and parameters");
  command.analysis(*options);
  const auto as_settings = std::make_shared<bool>();
  command.flag("--toml", *as_settings, "Print them as a complete settings file, with comments");
  command.run = [options, as_settings](const Caller&) {
    const Analyser analyser(*options);
    return Report{*as_settings ? analyser.settings().text(analyser.annotators())
                               : describe_annotators(analyser.annotators())};
  };
}

}  // namespace facetier
