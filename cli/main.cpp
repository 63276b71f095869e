#include "cli/command_line.h"

int main(int argc, char** argv) {
  facetier::Command root = facetier::all_commands();
  return facetier::run_command_line(argc, argv, root);
}
