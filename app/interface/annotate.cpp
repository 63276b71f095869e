#include "app/commands/annotate.h"

#include <fmt/format.h>

#include "app/interface/command.h"

namespace facetier {
namespace {

Report report_of(const std::vector<InputSummary>& summaries) {
  Report report;
  for (const InputSummary& summary : summaries) {
    if (summary.error.empty()) report.text += summary.text();
    else report.errors.push_back(summary.error);
    std::ranges::copy(summary.files, std::back_inserter(report.files));
  }
  if (summaries.size() > 1) {
    report.text += fmt::format("{} of {} inputs annotated\n",
                               summaries.size() - report.errors.size(), summaries.size());
  }
  return report;
}

void add_own_file_options(Command& command, AnnotateOptions& options) {
  DocumentOptions& documents = options.documents;
  command.flag("--in-place", documents.in_place,
               "Add the tiers to the EAF itself, after a backup, and not to a copy");
  command.option("--into", "EAF", &documents.into, "Add the tiers of the named videos to this EAF");
  command.option("--media-dir", "DIR", &documents.media_folder,
                 "Look here for videos that are not where an EAF says");
  command.option("--video", "NAME", &documents.videos,
                 "Of an EAF's videos, use only this one: its name, or 1, 2...");
  command.pairs(
      "--participant", "[S1=]NAME", "Name a signer: by number, by video, or else in their order",
      [&names = options.participants](const std::string& signer, const std::string& name) {
        names[signer == name ? fmt::format("S{}", names.size() + 1) : signer] = name;
      });
  command.list("--only", "ANNOTATOR", options.only,
               "Write only these annotators' tiers, or these single tiers");
  command.option("--template", "ETF", &options.template_file,
                 "Use this ELAN template's tier types and vocabularies");
  command.span("--range", options.range, "Annotate only this stretch; the rest is `unknown`");
  command.option("--within", "TIER", &options.within,
                 "Annotate only within the annotations of this tier of the EAF");
  command.list("--format", "FORMAT", options.formats,
               "Also write the tiers as textgrid, tab, webvtt or json");
}

}  // namespace

void add_annotate_command(Command& root) {
  const auto options = std::make_shared<AnnotateOptions>();
  Command& command =
      root.add("annotate", "Write ELAN tiers, curves and tables for the head and face");
  command.option("inputs", "INPUT", &options->inputs,
                 "Videos, EAFs, OpenFace CSVs, or folders of them");
  command.option("-o,--output", "DIR", &options->output, "The folder for the results");
  command.flag("--overlay", options->overlay,
               "Also write the video with landmarks, pose axes and labels drawn on it");
  command.flag("--amplify", options->amplify,
               "Also write the video with exaggerated mouth movements, and link it in the EAF");
  command.option("--signer", "NAME", &options->signer,
                 "Annotate only this signer: S1, S2... from the picture's left");
  command.flag("--all-faces", options->all_faces,
               "Also annotate faces that would be left out as passers-by or pictures");
  command.flag("--same-signer", options->same_signer,
               "All inputs show one person: pool them into one profile");
  command.span("--neutral", options->neutral,
               "Take the profile from this stretch, where the face and head are at rest");
  command.option("--save-profile", "FILE", &options->save_profile, "Save the signer's profile");
  command.option("--profile", "FILE", &options->profile, "Use a saved profile");
  add_own_file_options(command, *options);
  command.analysis(options->analysis);
  command.threads(options->threads);
  command.run = [options](const Caller& caller) {
    return report_of(annotate(*options, caller.progress));
  };
}

}  // namespace facetier
