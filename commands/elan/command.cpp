#include "commands/command.h"

#include <fmt/format.h>

#include "commands/elan/install.h"
#include "core/base/installation.h"
#include "core/base/paths.h"
#include "core/base/platform.h"

namespace facetier {
namespace {

/// Adds a command that does one thing to each ELAN, and prints the line that this gives.
Command& add_for_each_elan(Command& elan, const std::string& name, const std::string& description,
                           const std::function<std::string(const std::filesystem::path&)>& action) {
  const auto folder = std::make_shared<std::filesystem::path>();
  Command& command = elan.add(name, description);
  command.option("--dir", "EXTENSIONS", &*folder,
                 "ELAN's extensions folder; by default, that of each ELAN found");
  command.run = [folder, action](const Caller&) {
    Report report;
    for (const auto& extensions :
         folder->empty() ? find_elan_extensions(program_folders()) : std::vector{*folder}) {
      try {
        report.text += action(extensions) + '\n';
      } catch (const std::exception& error) {
        report.errors.emplace_back(error.what());
      }
    }
    return report;
  };
  return command;
}

}  // namespace

void add_elan_commands(Command& root) {
  Command& elan = root.add("elan", "Put facetier into ELAN's Recognizers tab");
  const auto setup = std::make_shared<RecognizerSetup>();
  Command& install = add_for_each_elan(
      elan, "install", "Install the recognizer", [setup](const std::filesystem::path& extensions) {
        return fmt::format("installed {}; restart ELAN, and look in its Recognizers tab",
                           utf8(install_recognizer(extensions, installed_program(), *setup)));
      });
  install.option("--plugin", "FILE", &setup->plugins,
                 "A third party's annotator, to run in ELAN too");
  install.option("--model", "FILE", &setup->models,
                 "A model from `facetier train`, to use in ELAN");
  add_for_each_elan(elan, "uninstall", "Remove the recognizer", uninstall_recognizer);
}

}  // namespace facetier
