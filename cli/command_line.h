#pragma once

#include "commands/command.h"

namespace facetier {

/// Reads the command line, runs the command that it names, prints its report or its error, and
/// gives the exit status.
int run_command_line(int argc, char** argv, Command& root);

}  // namespace facetier
