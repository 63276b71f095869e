#include <fmt/base.h>

#include "app/commands/describe_annotators.h"
#include "app/run/analyser.h"
#include "cli/commands/commands.h"

namespace facetier {

void add_annotators_command(Command& root) {
  const auto options = std::make_shared<AnalysisOptions>();
  Command command =
      root.add("annotators", "List every annotator with its tiers, signals and parameters");
  command.analysis(*options);
  const auto as_settings = std::make_shared<bool>();
  command.flag("--toml", *as_settings, "Print them as a complete settings file, with comments");
  command.runs([options, as_settings] {
    const Analyser analyser(*options);
    fmt::print("{}", *as_settings ? analyser.settings().text(analyser.annotators())
                                  : describe_annotators(analyser.annotators()));
    return kDone;
  });
}

}  // namespace facetier
