#include "commands/annotators/describe_annotators.h"

#include <fmt/format.h>

namespace facetier {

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
    for (const ParameterInfo& parameter : info.parameters) {
      text += fmt::format("  --set {}.{}={}{}: {}; {} to {}\n", info.id, parameter.id,
                          entry.parameters.values.at(parameter.id), unit(parameter.unit),
                          parameter.description, parameter.lowest, parameter.highest);
    }
  }
  return text;
}

}  // namespace facetier
