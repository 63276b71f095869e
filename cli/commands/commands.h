#pragma once

#include "cli/command.h"

namespace facetier {

void add_annotate_command(Command& root);
void add_amplify_command(Command& root);
void add_review_command(Command& root);
void add_agree_command(Command& root);
void add_train_commands(Command& root);
void add_elan_commands(Command& root);
void add_annotators_command(Command& root);

}  // namespace facetier
