#include "app/commands/annotate.h"

#include <fmt/base.h>

#include "cli/commands/commands.h"
#include "cli/progress_bar.h"

namespace facetier {
namespace {

ExitStatus run(const AnnotateOptions& options) {
  std::vector<InputSummary> summaries;
  with_progress_bar([&](const Progress& progress) { summaries = annotate(options, progress); });

  size_t done = 0;
  for (const InputSummary& summary : summaries) {
    if (!summary.error.empty()) continue;
    fmt::print("{}", summary.text());
    ++done;
  }
  std::fflush(stdout);
  for (const InputSummary& summary : summaries) {
    if (!summary.error.empty()) fmt::print(stderr, "error: {}\n", summary.error);
  }
  if (summaries.size() > 1) fmt::print("{} of {} inputs annotated\n", done, summaries.size());
  return done == summaries.size() ? kDone : kFailed;
}

}  // namespace

void add_annotate_command(Command& root) {
  const auto options = std::make_shared<AnnotateOptions>();
  Command command =
      root.add("annotate", "Write ELAN tiers, curves and tables for the head and face");
  command.option("inputs", "INPUT", options->inputs, "Videos, OpenFace CSVs, or folders of them");
  command.option("-o,--output", "DIR", options->output, "The folder for the results");
  command.flag("--overlay", options->overlay,
               "Also write the video with landmarks, pose axes and labels drawn on it");
  command.flag("--amplify", options->amplify,
               "Also write the video with exaggerated mouth movements, and link it in the EAF");
  command.option("--signer", "NAME", options->signer,
                 "Annotate only this signer: S1, S2... from the picture's left");
  command.flag("--all-faces", options->all_faces,
               "Also annotate faces that would be left out as passers-by or pictures");
  command.flag("--same-signer", options->same_signer,
               "All inputs show one person: pool them into one profile");
  command.span("--neutral", options->neutral,
               "Take the profile from this stretch, where the face and head are at rest");
  command.option("--save-profile", "FILE", options->save_profile, "Save the signer's profile");
  command.option("--profile", "FILE", options->profile, "Use a saved profile");
  command.analysis(options->analysis);
  command.threads(options->threads);
  command.runs([options] { return run(*options); });
}

}  // namespace facetier
