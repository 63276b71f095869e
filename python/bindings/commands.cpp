#include <optional>

#include "core/base/error.h"
#include "python/bindings/bindings.h"

namespace facetier::python {
namespace {

/// The commands that can be run, by their functions' names: "train_pose".
std::vector<std::pair<std::string, const Command*>> runnable(const Command& group,
                                                             const std::string& prefix = "") {
  std::vector<std::pair<std::string, const Command*>> found;
  for (const Command& command : group.subcommands) {
    if (command.run) found.emplace_back(prefix + command.name, &command);
    std::ranges::move(runnable(command, prefix + command.name + '_'), std::back_inserter(found));
  }
  return found;
}

nb::list describe_commands() {
  const Command root = all_commands();
  nb::list descriptions;
  for (const auto& [name, command] : runnable(root)) {
    nb::list options;
    for (const Option& option : command->options) options.append(describe(option));
    nb::dict description;
    description["name"] = name;
    description["description"] = command->description;
    description["streams"] = command->streams;
    description["options"] = options;
    descriptions.append(description);
  }
  return descriptions;
}

nb::tuple run(const std::string& name, const nb::dict& keywords, const nb::object& progress,
              const nb::object& emit) {
  const Command root = all_commands();
  const auto commands = runnable(root);
  const auto found = std::ranges::find(commands, name, [](const auto& one) { return one.first; });
  if (found == commands.end()) throw UsageError("there is no command '{}'", name);
  set_options(*found->second, keywords);

  std::optional<nb::python_error> raised;
  const auto pass_on = [&](const std::string& line) {
    const nb::gil_scoped_acquire acquire;
    try {
      emit(text_of(line));
    } catch (nb::python_error& error) {
      raised.emplace(std::move(error));
      throw Cancelled{};
    }
  };
  Report report;
  try {
    run_interruptibly(progress,
                      [&](const Progress& told) { report = found->second->run({told, pass_on}); });
  } catch (const Cancelled&) {
    throw nb::python_error(std::move(raised.value()));
  }
  return fields_of(report);
}

}  // namespace

nb::tuple fields_of(const Report& report) {
  nb::list errors;
  for (const std::string& error : report.errors) errors.append(text_of(error));
  return nb::make_tuple(text_of(report.text + report.closing), report.files,
                        text_of(report.details), errors);
}

void bind_commands(nb::module_& module) {
  module.def("describe_commands", describe_commands);
  module.def("run", run, nb::arg("name"), nb::arg("keywords"), nb::arg("progress").none(),
             nb::arg("emit").none());
}

}  // namespace facetier::python
