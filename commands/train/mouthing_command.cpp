#include "commands/commands.h"
#include "commands/train/command.h"
#include "commands/train/mouthing.h"

namespace facetier {

void add_train_mouthing_command(Command& train) {
  const auto options = std::make_shared<TrainMouthingOptions>();
  Command& command = train.add("mouthing", "Learn to recognise mouthed words from labelled spans");
  command.option("labels", "CORPUS", &options->corpus.labels,
                 "EAFs, folders of them, or tables of spans");
  command.option("-o,--output", "MODEL", &options->output, "Where to save the model");
  command.list("--tier", "NAME", options->tiers,
               "The tier whose labels are the words, or `all`; by default, `mouthing`");
  command.option("--clips", "DIR", &options->clips, "Learn only from the videos in this folder");
  command.list("--method", "METHOD", options->methods,
               "Use only lbp, activity, aam, dct or sound; by default, whichever do best together");
  command.flag("--no-sound", options->no_sound,
               "Learn from the lips alone, even if there is sound");
  add_corpus_options(command, options->corpus);
  command.analysis(options->analysis);
  command.threads(options->threads);
  command.run = [options](const Caller& caller) {
    const TrainMouthingSummary summary = train_mouthing(*options, caller.progress);
    return trained(summary.text(), options->output, summary.json());
  };
}

}  // namespace facetier
