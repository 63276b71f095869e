#include "commands/commands.h"
#include "commands/live/live.h"

namespace facetier {

void add_live_command(Command& root) {
  const auto options = std::make_shared<LiveOptions>();
  Command& command =
      root.add("live", "Print states and words as JSON lines, from a camera or a pipe");
  command.option("source", "SOURCE", &options->source,
                 "`camera`, `camera:NAME`, a named pipe, or - for standard input");
  command.list("--only", "ANNOTATOR", options->only,
               "Print only these annotators' tiers, or these single tiers");
  command.option("--profile", "FILE", &options->profile,
                 "Use a saved profile, and not one that is learnt from the stream");
  command.analysis(options->analysis);
  command.streams = true;
  command.run = [options](const Caller& caller) {
    live(*options, [&](const LiveEvent& event) { caller.emit(event.json()); }, caller.progress);
    return Report{};
  };
}

}  // namespace facetier
