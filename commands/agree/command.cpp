#include "commands/agree/agree.h"
#include "commands/commands.h"

namespace facetier {

void add_agree_command(Command& root) {
  const auto options = std::make_shared<AgreeOptions>();
  const auto as_json = std::make_shared<bool>();
  Command& command =
      root.add("agree", "Measure the agreement of two annotations, by frame and by event");
  command.option("A", "EAF", &options->first, "The reference");
  command.option("B", "EAF", &options->second, "The annotation to compare with it");
  command.pairs("--tier", "A=B",
                "Compare this tier of A with that tier of B; by default, tiers are paired by name",
                [options](const auto& first, const auto& second) {
                  options->tiers.emplace_back(first, second);
                });
  command.pairs("--label", "FROM=TO",
                "Rename a label in both files; with nothing after the =, it is neutral",
                [options](const auto& from, const auto& to) { options->labels[from] = to; });
  command.span("--range", options->range, "Compare only this stretch");
  command.option("--frame-ms", "MS", &options->frame, "The length of a frame");
  command.option("--min-overlap", "SHARE", &options->least_overlap,
                 "Events match only if they share this much of the longer one, from 0 to 1; by "
                 "default, any overlap");
  command.flag("--json", *as_json, "Print JSON");
  command.run = [=](const Caller&) {
    const AgreeSummary summary = agree(*options);
    return Report{.text = *as_json ? summary.json() : summary.text(), .details = summary.json()};
  };
}

}  // namespace facetier
