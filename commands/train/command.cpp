#include "commands/train/command.h"

#include "commands/commands.h"
#include "commands/train/portraits.h"
#include "commands/train/pose.h"
#include "commands/train/states.h"
#include "core/base/error.h"
#include "core/base/json.h"

namespace facetier {
namespace {

void add_pose(Command& train) {
  const auto options = std::make_shared<TrainPoseOptions>();
  Command& command = train.add("pose", "Learn yaw and pitch from pictures with known angles");
  command.option("tables", "CSV", &options->tables,
                 "With the columns image, yaw and pitch, and optionally person and roll");
  command.option("-o,--output", "MODEL", &options->output, "Where to save the model");
  command.option("--yaw-only", "CSV", &options->yaw_only_tables,
                 "A further table, whose pitch is not used");
  command.option("--max-yaw", "DEGREES", &options->most_yaw,
                 "Leave out pictures that are turned further");
  command.option("--max-pitch", "DEGREES", &options->most_pitch,
                 "Leave out pictures that are pitched further");
  command.flag("--all-points", options->training.all_points,
               "Also learn from eyes, brows and lips; expressions then move the pose");
  command.flag("--geometric-zero", options->training.geometric_zero,
               "Keep level where the face's geometry has it, not where the labels do");
  command.tracker(options->tracker);
  command.threads(options->threads);
  command.run = [options](const Caller& caller) {
    return trained(train_pose(*options, caller.progress).text(), options->output);
  };
}

void add_states(Command& train) {
  const auto options = std::make_shared<TrainStatesOptions>();
  Command& command =
      train.add("states", "Learn the states of the face from your own or corrected annotations");
  command.option("labels", "INPUT", &options->corpus.labels,
                 "EAFs, folders of them, or tables of labels");
  command.option("-o,--output", "MODEL", &options->output, "Where to save the model");
  command.pairs("--tier", "NAME[=YOURS]",
                "Learn this tier, from your tier of that name; a new name makes a new tier",
                [options](const auto& ours, const auto& theirs) {
                  options->tiers.emplace_back(ours, theirs);
                });
  command.pairs(
      "--label", "YOURS=NAME",
      "Rename a label; with nothing after the =, it is neutral, and =unknown leaves it out",
      [options](const auto& from, const auto& to) { options->labels[from] = to; });
  command.option("--signal", "NAME", &options->signals,
                 "Learn from this signal; by default they are chosen for you");
  add_corpus_options(command, options->corpus);
  command.analysis(options->analysis);
  command.threads(options->threads);
  command.run = [options](const Caller& caller) {
    return trained(train_states(*options, caller.progress).text(), options->output);
  };
}

void add_from_portraits(Command& train, const std::string& name, const std::string& description,
                        size_t (*learn)(const PortraitOptions&, const Progress&)) {
  const auto options = std::make_shared<PortraitOptions>();
  Command& command = train.add(name, description + " (for maintainers)");
  command.option("folders", "DIR", &options->folders, "Portraits with no hand before the face");
  command.option("-o,--output", "MODEL", &options->output, "Where to save the model", true);
  command.threads(options->threads);
  command.run = [options, learn](const Caller& caller) {
    const size_t count = learn(*options, caller.progress);
    return Report{
        fmt::format("learnt from {} photographs; wrote {}\n", count, utf8(options->output)),
        {options->output},
        Json{{"photographs", count}}.dump()};
  };
}

}  // namespace

void add_corpus_options(Command& command, CorpusOptions& corpus) {
  command.option("--media-dir", "DIR", &corpus.media_folder,
                 "Look here for videos that are not where the labels say");
  command.option("--tracks", "DIR", &corpus.tracks_folder, "Where to keep the tracks");
  command.option("--signer", "NAME", &corpus.signer,
                 "Whose the labels are, in videos with several signers");
  command.flag("--signer-folders", corpus.signer_folders,
               "The videos of one folder show one person: pool their profile");
}

Report trained(const std::string& text, const std::filesystem::path& model, std::string details) {
  if (model.empty())
    return {text + "no model was saved; name a file for it with -o\n", {}, std::move(details)};
  return {
      fmt::format("{0}wrote {1}; use it with: facetier annotate --model {1}\n", text, utf8(model)),
      {model},
      std::move(details)};
}

void add_train_commands(Command& root) {
  Command& train = root.add("train", "Make a model from your own annotations");
  add_pose(train);
  add_states(train);
  add_train_mouthing_command(train);
  add_train_prominence_command(train);
  add_from_portraits(train, "hands", "Rebuild the model that sees hands before the face",
                     train_hands);
  add_from_portraits(train, "predictor", "Rebuild the classic tracker's predictor of coarse points",
                     train_predictor);
}

}  // namespace facetier
