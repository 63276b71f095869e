#include "commands/commands.h"
#include "commands/train/command.h"
#include "commands/train/prominence.h"
#include "core/base/paths.h"

namespace facetier {

void add_train_prominence_command(Command& train) {
  const auto options = std::make_shared<TrainProminenceOptions>();
  Command& command =
      train.add("prominence", "Learn how focus changes the lips' movements through a word");
  command.option("labels", "INPUT", &options->corpus.labels,
                 "EAFs, folders of them, or tables of labels");
  command.option("--tier", "NAME", &options->tier, "The tier with focal and non-focal spans", true);
  command.option("-o,--output", "MODEL", &options->output, "Where to save the model");
  command.option("--focal", "TEXT", &options->focal, "A label of focal spans; by default focal");
  command.option("--non-focal", "TEXT", &options->non_focal,
                 "A label of non-focal spans; by default non-focal");
  command.option("--position", "TIER", &options->position_tier,
                 "The tier whose labels name the positions; by default the spans are numbered");
  command.option("--plot", "SVG", &options->plot, "Where to draw; by default beside the model");
  add_corpus_options(command, options->corpus);
  command.analysis(options->analysis);
  command.threads(options->threads);
  command.run = [options](const Caller& caller) {
    const TrainProminenceSummary summary = train_prominence(*options, caller.progress);
    const std::string next = options->output.empty()
                                 ? "no model was saved; name a file for it with -o\n"
                                 : "use it with: facetier amplify VIDEO --tier NAME --prominence " +
                                       utf8(options->output) + '\n';
    return Report{summary.text() + next, summary.files, summary.json()};
  };
}

}  // namespace facetier
