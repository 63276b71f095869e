#include "cli/command.h"

#include <CLI/CLI.hpp>

#include "app/run/analyser.h"
#include "core/base/error.h"
#include "core/base/installation.h"
#include "core/base/progress.h"
#include "core/base/text.h"

namespace facetier {

Command Command::add(const std::string& name, const std::string& description) {
  app_.require_subcommand(1);
  return {*app_.add_subcommand(name, description)->require_subcommand(0), chosen_};
}

void Command::runs(std::function<ExitStatus()> action) {
  app_.callback([&chosen = chosen_, action = std::move(action)] { chosen = action; });
}

void Command::flag(const std::string& name, bool& value, const std::string& help) {
  app_.add_flag(name, value, help);
}

template <class Value>
void Command::option(const std::string& name, const std::string& kind, Value& value,
                     const std::string& help, bool required) {
  CLI::Option* option = app_.add_option(name, value, help)->type_name(kind);
  if (required || !name.starts_with('-')) option->required();
  // Otherwise a list would swallow the inputs that follow it.
  if (name.starts_with('-')) option->allow_extra_args(false);
  if constexpr (std::is_arithmetic_v<Value> || std::is_same_v<Value, std::filesystem::path>) {
    if (value != Value{}) option->capture_default_str();
  }
}

using Text = const std::string&;
template void Command::option(Text, Text, int&, Text, bool);
template void Command::option(Text, Text, Milliseconds&, Text, bool);
template void Command::option(Text, Text, float&, Text, bool);
template void Command::option(Text, Text, std::optional<float>&, Text, bool);
template void Command::option(Text, Text, std::vector<float>&, Text, bool);
template void Command::option(Text, Text, double&, Text, bool);
template void Command::option(Text, Text, std::string&, Text, bool);
template void Command::option(Text, Text, std::filesystem::path&, Text, bool);
template void Command::option(Text, Text, std::vector<std::string>&, Text, bool);
template void Command::option(Text, Text, std::vector<std::filesystem::path>&, Text, bool);

void Command::span(const std::string& name, std::optional<TimeSpan>& value,
                   const std::string& help) {
  const auto parse = [name, &value](const std::string& text) {
    const size_t dash = text.find('-');
    const auto start = parse_time(text.substr(0, dash));
    const auto end = dash == std::string::npos ? std::nullopt : parse_time(text.substr(dash + 1));
    if (!start || !end || *end <= *start) {
      throw UsageError(
          "{} takes START-END, in whole milliseconds (1500-4000) or as clock times (0:01.5-0:04), "
          "not '{}'",
          name, text);
    }
    value = {*start, *end};
  };
  app_.add_option_function<std::string>(name, parse, help)->type_name("START-END");
}

void Command::pairs(const std::string& name, const std::string& kind, const std::string& help,
                    std::function<void(const std::string&, const std::string&)> take) {
  const auto split = [take = std::move(take)](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) {
      const size_t equals = text.find('=');
      take(text.substr(0, equals), equals == std::string::npos ? text : text.substr(equals + 1));
    }
  };
  app_.add_option_function<std::vector<std::string>>(name, split, help)
      ->type_name(kind)
      ->allow_extra_args(false);
}

void Command::list(const std::string& name, const std::string& kind,
                   std::vector<std::string>& values, const std::string& help) {
  app_.add_option(name, values, help)->type_name(kind)->delimiter(',')->allow_extra_args(false);
}

void Command::threads(int& value) {
  constexpr int kMostThreads = 1024;
  app_.add_option("-j,--threads", value, "The number of threads; by default, one for each core")
      ->type_name("N")
      ->check(CLI::Range(1, kMostThreads).description(""));
}

void Command::analysis(AnalysisOptions& options) {
  option("--model", "FILE", options.models,
         "A model from `facetier train`, in place of the standard one");
  pairs("--set", "NAME=VALUE", "Set a parameter; `facetier annotators` lists them",
        [&](Text name, Text text) {
          const std::optional<double> value = parse_number(text);
          if (!value)
            throw UsageError(
                "--set {} needs a number with a decimal point, as in --set brows.min_ms=200", name);
          options.parameters.emplace_back(name, *value);
        });
  option("--settings", "FILE", options.settings,
         "A TOML file of parameters and names; `facetier annotators --toml` prints one");
  flag("--mirrored", options.mirrored,
       "The video is a mirror image, as from a phone's front camera");
}

int run_command_line(int argc, char** argv, const std::function<void(Command&)>& add_commands) {
  constexpr int kInterrupted = 130;
  CLI::App app("Annotates the head and face in sign-language video as ELAN tiers.", "facetier");
  app.set_version_flag("--version", fmt::format("facetier {}", version()));
  std::function<ExitStatus()> chosen;
  Command root(app, chosen);
  add_commands(root);
  try {
    app.parse(argc, app.ensure_utf8(argv));
    return chosen();
  } catch (const CLI::ParseError& error) {
    if (argc == 1) fmt::print(stderr, "{}", app.help());
    return argc > 1 && app.exit(error) == 0 ? kDone : kWrongUsage;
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
