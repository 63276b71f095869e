#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/timeline/timeline.h"

// NOLINTNEXTLINE(readability-identifier-naming): CLI11's name
namespace CLI {
class App;
}

namespace facetier {

struct AnalysisOptions;

enum ExitStatus : std::uint8_t { kDone = 0, kFailed = 1, kWrongUsage = 2 };

/// Binds one command's arguments to a library function's options. A name without a hyphen is a
/// required positional argument. CLI11's header stays behind this, since it is slow to compile.
class Command {
 public:
  Command(CLI::App& app, std::function<ExitStatus()>& chosen) : app_(app), chosen_(chosen) {}

  /// Adds a command under this one.
  Command add(const std::string& name, const std::string& description);
  /// What to do once the arguments have been read.
  void runs(std::function<ExitStatus()> action);

  void flag(const std::string& name, bool& value, const std::string& help);
  /// For numbers, text, paths, and lists of text or paths. `kind` stands for the value in the help.
  template <class Value>
  void option(const std::string& name, const std::string& kind, Value& value,
              const std::string& help, bool required = false);
  /// START-END, each in milliseconds or as mm:ss.mmm.
  void span(const std::string& name, std::optional<TimeSpan>& value, const std::string& help);
  /// A,B,C, any number of times.
  void list(const std::string& name, const std::string& kind, std::vector<std::string>& values,
            const std::string& help);
  /// A=B, any number of times. A alone means A=A.
  void pairs(const std::string& name, const std::string& kind, const std::string& help,
             std::function<void(const std::string&, const std::string&)> take);

  // Options that several commands share.
  void threads(int& value);
  void analysis(AnalysisOptions& options);

 private:
  CLI::App& app_;
  std::function<ExitStatus()>& chosen_;
};

/// Reads the command line, runs the command that it names, and reports any error.
int run_command_line(int argc, char** argv, const std::function<void(Command&)>& add_commands);

}  // namespace facetier
