#pragma once

#include <filesystem>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/base/jobs.h"
#include "core/timeline/timeline.h"

namespace facetier {

class Annotator;
struct AnalysisOptions;
struct BundleOptions;
struct TrackerOptions;

/// What a command gives back.
struct Report {
  /// For a person to read.
  std::string text;
  std::vector<std::filesystem::path> files;
  /// The figures behind the text, as JSON; may be empty.
  std::string details;
  /// One for each input that failed while the others were done.
  std::vector<std::string> errors;
  /// The last lines to read: what needs attention, and what to open.
  std::string closing;

  /// Each adds lines to the closing; a warning only once.
  void warn(const std::vector<std::string>& warnings);
  void wrote(const std::vector<std::filesystem::path>& written);
};

/// How a running command reaches whoever called it.
struct Caller {
  Progress progress = ignore_progress;
  /// Takes each line of JSON from a command that streams.
  std::function<void(const std::string&)> emit;
};

/// One argument of a command, bound to a member of a library function's options.
struct Option {
  /// Takes A and B of each A=B. A alone means A=A.
  using Pairs = std::function<void(const std::string&, const std::string&)>;
  /// Files, and from Python also annotators as they are.
  struct Plugins {
    std::vector<std::filesystem::path>* files;
    std::vector<std::shared_ptr<const Annotator>>* annotators;
  };
  using Target =
      std::variant<bool*, int*, Milliseconds*, float*, double*, std::optional<float>*, std::string*,
                   std::filesystem::path*, std::optional<TimeSpan>*, std::vector<float>*,
                   std::vector<std::string>*, std::vector<std::filesystem::path>*, Plugins, Pairs>;

  /// "-o,--output". A name without a hyphen is a required positional argument.
  std::string names;
  /// Stands for the value in the help.
  std::string kind;
  std::string help;
  Target target;
  bool required = false;
  /// A list that may be typed as A,B,C.
  bool with_commas = false;
  /// What it is listed under in the help; may be empty.
  std::string heading;

  [[nodiscard]] bool positional() const { return !names.starts_with('-'); }
};

/// A command, declared once. The command line and Python's functions are both made from this.
struct Command {
  std::string name;
  std::string description;
  std::vector<Option> options;
  std::list<Command> subcommands;
  /// What to do once the options have been set; none for a command that only groups others.
  std::function<Report(const Caller&)> run;
  /// It gives lines to `Caller::emit` as it goes. Its progress only gives the chance to cancel.
  bool streams = false;
  /// Ends the help, given the plugins that were named with it.
  std::function<std::string(const std::vector<std::filesystem::path>&)> more_help;

  /// For the options that are added from now on.
  std::string heading;

  /// Adds a command under this one.
  Command& add(std::string subcommand, std::string summary);

  void option(std::string names, std::string kind, Option::Target target, std::string help,
              bool required = false);
  void flag(std::string names, bool& value, std::string help);
  /// START-END, each in milliseconds or as mm:ss.mmm.
  void span(std::string names, std::optional<TimeSpan>& value, std::string help);
  /// A,B,C, any number of times.
  void list(std::string names, std::string kind, std::vector<std::string>& values,
            std::string help);
  /// A=B, any number of times.
  void pairs(std::string names, std::string kind, std::string help, Option::Pairs take);

  // Options that several commands share.
  void threads(int& value);
  void signers(BundleOptions& bundles,
               std::string help = "Only this signer: S1, S2... from the picture's left, or a name");
  void videos(BundleOptions& bundles);
  void tracker(TrackerOptions& tracker);
  void analysis(AnalysisOptions& analysis);

  /// Adds --threads, and makes this work the command's.
  void run_on_threads(int& count, std::function<Report(const JobContext&)> work);
};

/// Every command, each with options of its own at their defaults.
Command all_commands();

// Each is in the folder of its name.
void add_annotate_command(Command& root);
void add_amplify_command(Command& root);
void add_review_command(Command& root);
void add_measure_command(Command& root);
void add_live_command(Command& root);
void add_agree_command(Command& root);
void add_train_commands(Command& root);
void add_elan_commands(Command& root);
void add_annotators_command(Command& root);

/// Splits A=B.
void take_pair(const Option::Pairs& take, const std::string& text);

/// START-END as the value of the option `name`. Throws a UsageError that shows the form.
TimeSpan parse_span(const std::string& name, const std::string& text);

}  // namespace facetier
