#include "commands/command.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "corpus/analyser.h"
#include "corpus/resolver.h"

namespace facetier {

Command all_commands() {
  Command root{"facetier", "Annotates the head and face in sign-language video as ELAN tiers."};
  add_annotate_command(root);
  add_amplify_command(root);
  add_review_command(root);
  add_measure_command(root);
  add_live_command(root);
  add_agree_command(root);
  add_train_commands(root);
  add_elan_commands(root);
  add_annotators_command(root);
  return root;
}

void Report::warn(const std::vector<std::string>& warnings) {
  constexpr size_t kMostLines = 10;
  size_t count = 0;
  for (const std::string& warning : warnings) {
    const std::string line = "warning: " + warning + '\n';
    if (closing.find(line) == std::string::npos && ++count <= kMostLines) closing += line;
  }
  if (count > kMostLines) closing += fmt::format("warning: and {} more\n", count - kMostLines);
}

void Report::wrote(const std::vector<std::filesystem::path>& written) {
  for (const std::filesystem::path& file : written)
    closing += fmt::format("wrote {}\n", utf8(files.emplace_back(file)));
}

Command& Command::add(std::string subcommand, std::string summary) {
  return subcommands.emplace_back(Command{std::move(subcommand), std::move(summary)});
}

void Command::option(std::string names, std::string kind, Option::Target target, std::string help,
                     bool required) {
  options.push_back({std::move(names), std::move(kind), std::move(help), std::move(target)});
  options.back().required = required || options.back().positional();
  options.back().heading = heading;
}

void Command::flag(std::string names, bool& value, std::string help) {
  option(std::move(names), "", &value, std::move(help));
}

void Command::span(std::string names, std::optional<TimeSpan>& value, std::string help) {
  option(std::move(names), "START-END", &value,
         std::move(help) + " (0:01.5-0:04, or in milliseconds)");
}

void Command::list(std::string names, std::string kind, std::vector<std::string>& values,
                   std::string help) {
  option(std::move(names), std::move(kind), &values, std::move(help));
  options.back().with_commas = true;
}

void Command::pairs(std::string names, std::string kind, std::string help, Option::Pairs take) {
  option(std::move(names), std::move(kind), std::move(take), std::move(help));
}

void Command::threads(int& value) {
  option("-j,--threads", "N", &value, "The number of threads; by default, one for each core");
}

void Command::run_on_threads(int& count, std::function<Report(const JobContext&)> work) {
  threads(count);
  run = [&count, work = std::move(work)](const Caller& caller) {
    Report report;
    with_threads(count, [&] { report = work({0, thread_count(), caller.progress}); });
    return report;
  };
}

void Command::signers(BundleOptions& bundles, std::string help) {
  option("--signer", "NAME", &bundles.signer, std::move(help));
  pairs("--participant", "[S1=]NAME",
        "Say who a signer is: by number, by video, or else in their order",
        [&names = bundles.participants](const std::string& signer, const std::string& given) {
          names[signer == given ? fmt::format("S{}", names.size() + 1) : signer] = given;
        });
}

void Command::videos(BundleOptions& bundles) {
  option("--media-dir", "DIR", &bundles.media_folder,
         "Look here for videos that are not where an EAF or a table says");
  option("--video", "NAME", &bundles.videos,
         "Of an EAF's videos, use only this one: its name, or 1, 2...");
}

void Command::tracker(TrackerOptions& tracker) {
  option("--tracker", "NAME", &tracker.name,
         "mesh, the default, or classic, which runs no neural network and is less accurate");
  option("--predictor", "FILE", &tracker.predictor,
         "Your own 68-point dlib shape predictor, for the classic tracker");
}

void Command::analysis(AnalysisOptions& analysis) {
  tracker(analysis.tracker);
  option("--model", "FILE", &analysis.models,
         "A model from `facetier train`, in place of the standard one");
  option("--plugin", "FILE", Option::Plugins{&analysis.plugins, &analysis.annotators},
         "A third party's annotator, to run with the others");
  pairs("--set", "NAME=VALUE", "Set a parameter; `facetier annotators` lists them",
        [&](const std::string& parameter, const std::string& text) {
          const std::optional<double> value = parse_number(text);
          if (!value)
            throw UsageError(
                "--set {} needs a number with a decimal point, as in --set brows.min_ms=200",
                parameter);
          analysis.parameters.emplace_back(parameter, *value);
        });
  option("--settings", "FILE", &analysis.settings,
         "A TOML file of parameters and names; `facetier annotators --toml` prints one");
  flag("--mirrored", analysis.mirrored,
       "The video is a mirror image, as from a phone's front camera");
}

void take_pair(const Option::Pairs& take, const std::string& text) {
  const size_t equals = text.find('=');
  take(text.substr(0, equals), equals == std::string::npos ? text : text.substr(equals + 1));
}

TimeSpan parse_span(const std::string& name, const std::string& text) {
  const size_t dash = text.find('-');
  const auto start = parse_time(text.substr(0, dash));
  const auto end = dash == std::string::npos ? std::nullopt : parse_time(text.substr(dash + 1));
  if (!start || !end || *end <= *start) {
    throw UsageError(
        "{} takes START-END, in whole milliseconds (1500-4000) or as clock times (0:01.5-0:04), "
        "not '{}'",
        name, text);
  }
  // Two frames, within the first second.
  if (text.find(':') == std::string::npos && *end - *start < 80 && *end < 1000) {
    throw UsageError("{} {} is only {} ms; for seconds, write {}:{:02}-{}:{:02}", name, text,
                     *end - *start, *start / 60, *start % 60, *end / 60, *end % 60);
  }
  return {*start, *end};
}

}  // namespace facetier
