#include "commands/train/command.h"

#include "commands/train/labels.h"
#include "core/base/paths.h"

namespace facetier {
namespace fs = std::filesystem;

void add_corpus_options(Command& command, CorpusOptions& corpus) {
  command.option("--tracks", "DIR", &corpus.tracks_folder, "Where to keep the tracks");
  command.signers(corpus.bundles, "Whose the labels are, in recordings with several signers");
  command.flag("--signer-folders", corpus.bundles.signer_folders,
               "The videos of one folder show one person: pool their profile");
  command.videos(corpus.bundles);
}

Report trained(Report report, const fs::path& model, const LabelledCorpus* corpus,
               std::string_view use) {
  if (corpus != nullptr) {
    report.warn(corpus->warnings);
    report.closing += corpus->tracks_note;
  }
  if (model.empty()) {
    report.closing += "no model was saved; name a file for it with -o\n";
    return report;
  }
  report.files.insert(report.files.begin(), model);
  report.closing += fmt::format("wrote {0}; use it with: facetier {1} {0}\n", utf8(model), use);
  return report;
}

void add_train_commands(Command& root) {
  Command& train = root.add("train", "Make a model from your own annotations");
  add_train_pose_command(train);
  add_train_states_command(train);
  add_train_mouthing_command(train);
  add_train_prominence_command(train);
  add_train_movements_command(train);
  add_train_from_portraits_commands(train);
}

}  // namespace facetier
