#include "cli/commands/commands.h"

int main(int argc, char** argv) {
  using namespace facetier;
  return run_command_line(argc, argv, [](Command& root) {
    add_annotate_command(root);
    add_amplify_command(root);
    add_review_command(root);
    add_agree_command(root);
    add_train_commands(root);
    add_elan_commands(root);
    add_annotators_command(root);
  });
}
