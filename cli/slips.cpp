#include "cli/slips.h"

#include <algorithm>
#include <filesystem>

#include "core/base/error.h"
#include "core/base/text.h"

namespace facetier {
namespace {

using Names = std::vector<std::string>;

Names long_options(const Command& command) {
  Names names{"--help"};
  for (const Option& option : command.options) {
    if (!option.positional()) names.push_back(option.names.substr(option.names.rfind("--")));
  }
  return names;
}

const Command& subcommand(const Command& group, const std::string& typed) {
  const auto found = std::ranges::find(group.subcommands, typed, &Command::name);
  if (found != group.subcommands.end()) return *found;
  if (std::error_code ignored; std::filesystem::exists(utf8_path(typed), ignored))
    throw UsageError("name a command first, as in: facetier annotate \"{}\"", typed);
  Names names(group.subcommands.size());
  std::ranges::transform(group.subcommands, names.begin(), &Command::name);
  throw UsageError("{} has no command '{}'{}", group.name, typed, suggestion(typed, names));
}

void check_option(const Command& command, const std::string& argument) {
  const Names known = long_options(command);
  const std::string name = argument.substr(0, argument.find('='));
  // The parser would take -output for -o with the value "utput".
  if (std::ranges::count(known, '-' + name) > 0)
    throw UsageError("write -{}, with two hyphens", name);
  if (name.starts_with("--") && std::ranges::count(known, name) == 0)
    throw UsageError("{} has no option '{}'{}", command.name, name, suggestion(name, known));
}

}  // namespace

Names checked_arguments(const Command& root, Names arguments) {
  if (arguments == Names{"version"} || arguments == Names{"-v"}) return {"--version"};
  if (!arguments.empty() && arguments[0] == "help") {
    arguments.erase(arguments.begin());
    arguments.emplace_back("--help");
  }
  const Command* command = &root;
  for (const std::string& argument : arguments) {
    if (argument == "--") break;
    if (command->run) check_option(*command, argument);
    else if (!argument.starts_with('-')) command = &subcommand(*command, argument);
  }
  return arguments;
}

}  // namespace facetier
