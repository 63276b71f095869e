#pragma once

#include "commands/command.h"

namespace facetier {

// Each is in the file of its name.
void add_annotate_command(Command& root);
void add_amplify_command(Command& root);
void add_review_command(Command& root);
void add_live_command(Command& root);
void add_measure_command(Command& root);
void add_agree_command(Command& root);
void add_train_commands(Command& root);
void add_train_mouthing_command(Command& train);
void add_train_prominence_command(Command& train);

void add_elan_commands(Command& root);
void add_annotators_command(Command& root);

}  // namespace facetier
