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
  command.runs([options] {
    fmt::print("{}", describe_annotators(Analyser(*options).annotators()));
    return kDone;
  });
}

}  // namespace facetier
