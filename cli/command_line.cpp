#include "cli/command_line.h"

#include <CLI/CLI.hpp>

#include "cli/progress_bar.h"
#include "cli/slips.h"
#include "commands/elan/recognize.h"
#include "core/base/error.h"
#include "core/base/installation.h"

namespace facetier {
namespace {

enum ExitStatus : std::uint8_t { kDone = 0, kFailed = 1, kWrongUsage = 2, kInterrupted = 130 };

using Texts = std::vector<std::string>;

/// Adds an option to CLI11, in the way that its target needs.
struct Binder {
  CLI::App& app;
  const Option& option;

  template <class Value>
  CLI::Option* operator()(Value* value) const {
    CLI::Option* added = app.add_option(option.names, *value, option.help);
    if constexpr (std::is_arithmetic_v<Value> || std::is_same_v<Value, std::optional<float>> ||
                  std::is_same_v<Value, std::vector<float>>) {
      // The parser would read 0,2 as 2.
      added->check([](const std::string& text) {
        return text.find(',') == std::string::npos
                   ? ""
                   : "write a number with a decimal point, as in 1.5";
      });
    }
    if constexpr (std::is_arithmetic_v<Value> || std::is_same_v<Value, std::filesystem::path>) {
      if (*value != Value{}) added->capture_default_str();
    }
    return added;
  }

  CLI::Option* operator()(bool* value) const {
    return app.add_flag(option.names, *value, option.help);
  }

  CLI::Option* operator()(std::optional<TimeSpan>* value) const {
    return app.add_option_function<std::string>(
        option.names,
        [names = option.names, value](const std::string& text) {
          *value = parse_span(names, text);
        },
        option.help);
  }

  CLI::Option* operator()(const Option::Pairs& take) const {
    const auto split = [take](const Texts& texts) {
      for (const std::string& text : texts) take_pair(take, text);
    };
    return app.add_option_function<Texts>(option.names, split, option.help);
  }

  CLI::Option* operator()(const Option::Plugins& plugins) const { return (*this)(plugins.files); }
};

void bind(CLI::App& app, const Command& command, const Command*& chosen) {
  app.require_subcommand(command.run ? 0 : 1);
  if (command.run) app.callback([&] { chosen = &command; });
  for (const Option& option : command.options) {
    CLI::Option* added = std::visit(Binder{app, option}, option.target);
    added->type_name(option.kind)->required(option.required);
    // Otherwise a list would swallow the inputs that follow it.
    if (!option.positional()) added->allow_extra_args(false);
    if (option.with_commas) added->delimiter(',');
    if (!option.heading.empty()) added->group(option.heading);
  }
  if (command.more_help) {
    app.footer([&] {
      const CLI::Option* plugins = app.get_option("--plugin");
      return command.more_help({plugins->results().begin(), plugins->results().end()});
    });
  }
  for (const Command& below : command.subcommands)
    bind(*app.add_subcommand(below.name, below.description), below, chosen);
}

/// Gives a status if there is nothing to run.
std::optional<ExitStatus> parse(CLI::App& app, Texts arguments) {
  try {
    std::ranges::reverse(arguments);
    app.parse(arguments);
    return std::nullopt;
  } catch (const CLI::RequiredError& error) {
    // Whoever leaves out a command or its input needs to see what there is.
    fmt::print(stderr, "{}\nerror: {}\n", app.help(), error.what());
    return kWrongUsage;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kDone : kWrongUsage;
  }
}

/// A result that is printed is lost on a full disk, as a file would be.
void print(std::string_view text) {
  if (!(std::cout << text << std::flush))
    throw FileError("standard output", "cannot be written ({})",
                    std::generic_category().message(errno));
}

ExitStatus run(const Command& command) {
  Report report;
  with_progress_bar(!command.streams, [&](const Progress& progress) {
    report = command.run({progress, [](const std::string& line) { print(line + '\n'); }});
  });
  print(report.text);
  for (const std::string& error : report.errors) fmt::print(stderr, "error: {}\n", error);
  print(report.closing);
  return report.errors.empty() ? kDone : kFailed;
}

}  // namespace

int run_command_line(int argc, char** argv, Command& root) {
  CLI::App app(root.description, root.name);
  app.set_version_flag("--version", fmt::format("facetier {}", version()));
  const Command* chosen = nullptr;
  bind(app, root, chosen);
  // ELAN starts this, and it alone. No signal is caught, so that its Cancel ends the program at
  // once.
  CLI::App* recognizer = app.get_subcommand("elan")->add_subcommand(
      "recognize", "What ELAN starts; it reads its parameters from standard input");
  RecognizerSetup setup;
  recognizer->add_option("--plugin", setup.plugins);
  recognizer->add_option("--model", setup.models);
  try {
    char** const typed = app.ensure_utf8(argv);
    Texts arguments(typed + 1, typed + argc);
    if (arguments.size() < 2 || arguments[1] != recognizer->get_name())
      arguments = checked_arguments(root, arguments);
    if (const std::optional<ExitStatus> status = parse(app, arguments)) {
      print("");
      return *status;
    }
    if (recognizer->parsed()) return recognize(std::cin, std::cout, setup) ? kDone : kFailed;
    return run(*chosen);
  } catch (const UsageError& error) {
    fmt::print(stderr, "error: {}\n", error.what());
    return kWrongUsage;
  } catch (const std::exception& error) {
    fmt::print(stderr, "error: {}\n", error.what());
    return kFailed;
  } catch (const Cancelled&) {
    fmt::print(stderr, "stopped; no file was left half written\n");
    return kInterrupted;
  }
}

}  // namespace facetier
