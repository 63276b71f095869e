#pragma once

#include "commands/command.h"

namespace facetier {

struct CorpusOptions;
struct LabelledCorpus;
struct MouthingTraining;

// Each is in the file of its name.
void add_train_pose_command(Command& train);
void add_train_states_command(Command& train);
void add_train_mouthing_command(Command& train);
void add_train_prominence_command(Command& train);
void add_train_movements_command(Command& train);
void add_train_from_portraits_commands(Command& train);

/// The options that say where labelled recordings are, and whose.
void add_corpus_options(Command& command, CorpusOptions& corpus);

/// Ends a training's report: with the corpus's warnings, if there is one, and how to use the model.
Report trained(Report report, const std::filesystem::path& model,
               const LabelledCorpus* corpus = nullptr, std::string_view use = "annotate --model");

Report mouthing_report(const MouthingTraining& training);

}  // namespace facetier
