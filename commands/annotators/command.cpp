#include "commands/annotators/describe_annotators.h"
#include "commands/commands.h"
#include "corpus/analyser.h"

namespace facetier {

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
