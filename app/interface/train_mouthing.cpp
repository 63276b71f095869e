#include "app/commands/train_mouthing.h"

#include "app/interface/commands.h"
#include "core/base/error.h"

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
  command.option("--media-dir", "DIR", &options->corpus.media_folder,
                 "Look here for videos that are not where the labels say");
  command.option("--tracks", "DIR", &options->corpus.tracks_folder, "Where to keep the tracks");
  command.option("--signer", "NAME", &options->corpus.signer,
                 "Whose the labels are, in videos with several signers");
  command.flag("--signer-folders", options->corpus.signer_folders,
               "The videos of one folder show one person: score with signers left out");
  command.analysis(options->analysis);
  command.threads(options->threads);
  command.run = [options](const Caller& caller) {
    const TrainMouthingSummary summary = train_mouthing(*options, caller.progress);
    Report report{.text = summary.text(), .details = summary.json()};
    if (options->output.empty()) {
      report.text += "no model was saved; name a file for it with -o\n";
    } else {
      report.text += fmt::format("wrote {0}; use it with: facetier annotate --model {0}\n",
                                 utf8(report.files.emplace_back(options->output)));
    }
    return report;
  };
}

}  // namespace facetier
