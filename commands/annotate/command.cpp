#include "commands/annotate/command.h"

#include <fmt/ranges.h>

namespace facetier {
namespace {

std::string list_tiers(const std::vector<std::filesystem::path>& plugins) {
  std::vector<std::string> names;
  const Analyser analyser({.plugins = plugins});
  for (const TierInfo& tier : analyser.annotators().tiers()) names.push_back(tier.id);
  return fmt::format(
      "Example: facetier annotate story.mp4 -o out\nThe tiers are {}. `facetier annotators` "
      "describes them.",
      fmt::join(names, ", "));
}

void add_own_file_options(Command& command, AnnotateOptions& options) {
  command.heading = "Your own files";
  command.flag("--in-place", options.in_place,
               "Add the tiers to the EAF itself, after a backup, and not to a copy");
  command.option("--into", "EAF", &options.bundles.into,
                 "Add the tiers of the named videos to this EAF");
  command.videos(options.bundles);
  command.list("--only", "ANNOTATOR", options.only,
               "Write only these annotators' tiers, or these single tiers");
  command.option("--template", "ETF", &options.template_file,
                 "Use this ELAN template's tier types and vocabularies");
  command.span("--range", options.range,
               "Annotate only this stretch; the rest stays, or is `unknown`");
  command.option("--within", "TIER", &options.within,
                 "Annotate only within the annotations of this tier of the EAF");
  command.option("--mouthing-spans", "TIER", &options.mouthing_spans,
                 "Have the mouthing model label the spans of this tier of the EAF, and not search");
  command.list("--format", "FORMAT", options.formats,
               "Also write the tiers as textgrid, tab, webvtt or json");
}

}  // namespace

void add_annotate_options(Command& command, AnnotateOptions& options) {
  command.option(
      "inputs", "INPUT", &options.inputs,
      "Videos, EAFs, OpenFace CSVs, folders of them, or a table with the columns file and signer");
  command.option("-o,--output", "DIR", &options.output, "The folder for the results");
  command.flag("--overlay", options.overlay,
               "Also write the video with landmarks, pose axes and labels drawn on it");
  command.flag("--amplify", options.amplify,
               "Also write the video with exaggerated mouth movements, and link it in the EAF");
  command.heading = "Signers";
  command.signers(options.bundles);
  command.flag("--all-faces", options.all_faces,
               "Also annotate faces that would be left out as passers-by or pictures");
  command.flag("--same-signer", options.same_signer,
               "All inputs show one person: pool them into one profile");
  command.flag(
      "--signer-folders", options.bundles.signer_folders,
      "The inputs in one folder show one person: name them for it, and pool their profile");
  command.span("--neutral", options.neutral,
               "Take the profile from this stretch, where the face and head are at rest");
  command.option("--save-profile", "FILE", &options.save_profile, "Save the signer's profile");
  command.option("--profile", "FILE", &options.profile, "Use a saved profile");
  add_own_file_options(command, options);
  command.heading = "Analysis";
  command.analysis(options.analysis);
  command.threads(options.threads);
}

void add_annotate_command(Command& root) {
  const auto options = std::make_shared<AnnotateOptions>();
  Command& command =
      root.add("annotate", "Write ELAN tiers, curves and tables for the head and face");
  add_annotate_options(command, *options);
  command.more_help = list_tiers;
  command.run = [options](const Caller& caller) {
    return conclude_run(*options, annotate(*options, caller.progress));
  };
}

}  // namespace facetier
